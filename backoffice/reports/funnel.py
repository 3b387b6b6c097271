"""The reports on how conversations went with the bot."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from backoffice.reports.journeys import STAGES, Cause, Ending, Journey
from backoffice.reports.period import Period
from backoffice.reports.shapes import Column, Figure, Report, Row, Unit, ranked, share, share_column
from core.reasons import HandoffReason

TONES = {Ending.CONFIRMED: "main", Ending.HANDED_OFF: "second", Ending.LEFT: "loss"}


def headlines(journeys: Sequence[Journey]) -> list[Figure]:
    counts = _by_ending(journeys)
    with_bot = counts.total() - counts[Ending.NO_BOT]

    def part(ending: Ending) -> Figure:
        fraction = Figure("", share(counts[ending], with_bot), Unit.SHARE)
        note = _("%(share)s of those with the bot") % {"share": fraction.shown}
        return Figure(ending.label, counts[ending], note=note if with_bot else "")

    note = _("%(number)s without the bot") % {"number": Figure("", counts[Ending.NO_BOT]).shown}
    started = Figure(_("Conversations started"), counts.total(), note=note)
    return [started, part(Ending.CONFIRMED), part(Ending.ANSWERED), part(Ending.LEFT)]


def daily(journeys: Sequence[Journey], period: Period) -> Report:
    counts: Counter[tuple[object, str]] = Counter()
    for journey in journeys:
        counts[journey.day, journey.ending if journey.ending in TONES else ""] += journey.total
    return Report(
        _("Conversations per day"),
        _("WhatsApp conversations by the day on which they began, and what became of them."),
        _("No conversation began in this period."),
        [
            Column(_("Day"), Unit.DAY),
            *(Column(ending.label, tone=tone) for ending, tone in TONES.items()),
            Column(_("All the others"), tone="rest"),
        ],
        [(day, *(counts[day, ending] for ending in (*TONES, ""))) for day in period.days],
    )


def endings(journeys: Sequence[Journey]) -> Report:
    counts = _by_ending(journeys)
    with_bot = counts.total() - counts[Ending.NO_BOT]
    return Report(
        _("How conversations ended"),
        _(
            "Each conversation that began in the period counts once. Confirmed means that the "
            "customer confirmed their details to the bot; a lead that an operator registered does "
            "not count. The bot resolved it when the customer said that this was all, and no "
            "person had it. Silence is never a success: that customer has left, unless their last "
            "words were thanks, with no order under way. "
            "Without the bot (bot off, written first by the team, company phone, merged) stays "
            "out of the shares."
        ),
        _("No conversation began in this period."),
        [
            Column(_("Ending"), Unit.TEXT),
            Column(_("Conversations"), tone="main"),
            share_column(),
        ],
        [
            (e.label, counts[e], None if e == Ending.NO_BOT else share(counts[e], with_bot))
            for e in Ending
        ],
        tones=[(TONES | {Ending.ANSWERED: "main"}).get(ending, "rest") for ending in Ending],
    )


def funnel(journeys: Sequence[Journey]) -> Report:
    with_bot = [journey for journey in journeys if journey.ending != Ending.NO_BOT]
    counts = _by_ending(with_bot)
    started, confirmed = counts.total(), counts[Ending.CONFIRMED]
    rows: list[Row] = []
    for depth, stage in enumerate(STAGES):
        reached = sum(
            j.total for j in with_bot if j.furthest >= depth or j.ending == Ending.CONFIRMED
        )
        exits = _by_ending([j for j in with_bot if j.exit_state == stage])
        left, handed_off = exits[Ending.LEFT], exits[Ending.HANDED_OFF]
        rows.append((stage.label, reached, share(reached, started), left, handed_off))
    rows.append((Ending.CONFIRMED.label, confirmed, share(confirmed, started), None, None))
    return Report(
        _("Funnel, and where leads give up"),
        _(
            "Of the conversations that began in the period with the bot, how many got at least "
            "as far as each state. Gave up here: the customer went silent in that state until "
            "the idle timeout. Handed off here: it went to a person from that state, unconfirmed."
        ),
        _("The bot had no conversation in this period."),
        [
            Column(_("Stage"), Unit.TEXT),
            Column(_("Got this far"), tone="main"),
            share_column(),
            Column(_("Gave up here"), tone="loss"),
            Column(_("Handed off here")),
        ],
        rows,
    )


def handoffs(journeys: Sequence[Journey]) -> Report:
    counts: Counter[str] = Counter()
    for journey in journeys:
        if journey.ending == Ending.HANDED_OFF:
            counts[_reason(journey)] += journey.total
    return Report(
        _("Handoffs by reason"),
        _(
            "Conversations that began in the period and went from the bot to a person before "
            "being confirmed. Confirmed leads, customers who left and conversations without the "
            "bot are counted apart."
        ),
        _("The bot handed off no unconfirmed conversation in this period."),
        [
            Column(_("Reason"), Unit.TEXT),
            Column(_("Conversations"), tone="second"),
            share_column(),
        ],
        ranked(counts),
    )


def _reason(journey: Journey) -> str:
    """The bot's reason if the bot decided, else what took the conversation from it."""
    if journey.handoff_reason and journey.exit_cause in (Cause.AGENT, Cause.GUARD):
        return str(dict(HandoffReason.choices).get(journey.handoff_reason, journey.handoff_reason))
    return str(Cause(journey.exit_cause or Cause.AGENT).label)


def _by_ending(journeys: Sequence[Journey]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for journey in journeys:
        counts[journey.ending] += journey.total
    return counts
