"""The reports on what came of conversations: their outcomes, and the customers' ratings."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean

from django.utils.translation import gettext as _

from backoffice.reports.attendance import Conversation
from backoffice.reports.shapes import Column, Figure, Report, Unit, ranked, share, share_column
from conversations.models import Session

Outcome = Session.Outcome


def outcomes(begun: Sequence[Conversation]) -> Report:
    counted = [c for c in begun if c.reached_people or c.last.outcome == Outcome.ANSWERED]
    return Report(
        _("Outcomes"),
        _(
            "Conversations that began in the period and reached the team, or that the bot "
            "resolved. One that was transferred counts once, with its last outcome."
        ),
        "",
        [Column(_("Outcome"), Unit.TEXT), Column(_("Conversations"), tone="main"), share_column()],
        ranked(Counter(map(_outcome, counted))),
    )


def ratings(begun: Sequence[Conversation]) -> Report:
    scores = Counter(each.last.rating for each in begun if each.last.rating)
    return Report(
        _("Ratings"),
        _(
            "What customers answered, from 1 to 5, about conversations that began in the period. "
            "The response rate is the answers over the requests. The table by operator has each "
            "person's ratings."
        ),
        "",
        [Column(_("Rating"), Unit.TEXT), Column(_("Conversations"), tone="main"), share_column()],
        [
            (_("Rated %(score)s") % {"score": n}, scores[n], share(scores[n], scores.total()))
            for n in range(5, 0, -1)
        ],
        rating_figures(begun),
    )


def rating_figures(conversations: Sequence[Conversation]) -> list[Figure]:
    scores = [each.last.rating for each in conversations if each.last.rating]
    asked = sum(each.was_asked_to_rate for each in conversations)
    return [
        Figure(_("Average rating"), mean(scores) if scores else None, Unit.SCORE),
        Figure(_("Ratings asked for"), asked),
        Figure(_("Response rate"), share(len(scores), asked), Unit.SHARE),
    ]


def _outcome(conversation: Conversation) -> str:
    outcome = conversation.last.outcome
    if conversation.is_open:
        return _("Still open")
    if outcome == Outcome.ANSWERED:
        alone = not conversation.reached_people
        return _("Resolved by the bot") if alone else _("Ended by the bot, after a person")
    return str(Outcome(outcome).label) if outcome else _("Closed with no outcome")
