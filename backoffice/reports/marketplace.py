"""The reports on the SAC agent."""

from django.db.models import Count, F, Q
from django.utils.translation import gettext as _

from backoffice.reports.period import Period
from backoffice.reports.shapes import Column, Figure, Report, Unit, share, share_column
from sac.models import Draft, Question


def questions(period: Period) -> Report:
    answered, closed = Q(status=Question.Status.ANSWERED), Q(status=Question.Status.CLOSED)
    counts = Question.objects.filter(period.covers("asked_at")).aggregate(
        alone=Count("pk", filter=answered & Q(applied=True)),
        person=Count("pk", filter=answered & Q(applied=False)),
        waiting=Count("pk", filter=~answered & ~closed),
        closed=Count("pk", filter=closed),
    )
    labels = {
        "alone": _("Answered by the bot alone"),
        "person": _("Answered by a person"),
        "waiting": _("Not answered yet"),
        "closed": _("Closed on Mercado Livre"),
    }
    asked = sum(counts.values())
    return Report(
        _("SAC questions answered alone"),
        _(
            "Of all the questions that buyers asked on Mercado Livre in the period, the share "
            "whose answer the bot published with no person involved."
        ),
        _("No buyer asked a question in this period."),
        [Column(_("Ending"), Unit.TEXT), Column(_("Questions"), tone="main"), share_column()],
        [(label, counts[key], share(counts[key], asked)) for key, label in labels.items()],
        [
            Figure(_("Share answered alone"), share(counts["alone"], asked), Unit.SHARE),
            Figure(_("Questions asked"), asked),
        ],
        tones=["main", "second", "rest", "rest"],
    )


def drafts(period: Period) -> Report:
    sent, suggested = Q(status=Draft.Status.SENT), ~Q(suggestion="")
    untouched = Q(edited=False) | Q(text=F("suggestion"))
    counts = Draft.objects.filter(period.covers("decided_at")).aggregate(
        same=Count("pk", filter=sent & suggested & untouched),
        changed=Count("pk", filter=sent & suggested & ~untouched),
        own=Count("pk", filter=sent & ~suggested),
        discarded=Count("pk", filter=Q(status=Draft.Status.DISCARDED)),
    )
    labels = {
        "same": _("Sent unedited"),
        "changed": _("Sent after editing"),
        "own": _("Sent with no suggestion to start from"),
        "discarded": _("Discarded"),
    }
    total_sent = sum(counts.values()) - counts["discarded"]
    return Report(
        _("Drafts sent unedited"),
        _(
            "Of the Mercado Livre drafts that people sent in the period, the share that went out "
            "as the bot wrote them. Discarded drafts are shown, and stay out of the share."
        ),
        _("No draft was sent or discarded in this period."),
        [Column(_("Ending"), Unit.TEXT), Column(_("Drafts"), tone="main")],
        [(label, counts[key]) for key, label in labels.items()],
        [
            Figure(_("Share sent unedited"), share(counts["same"], total_sent), Unit.SHARE),
            Figure(_("Drafts sent"), total_sent),
        ],
        tones=["main", "second", "rest", "loss"],
    )
