"""The reports on what customers wanted and the company lacked."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from backoffice.gaps.finding import open_gaps
from backoffice.reports.period import Period
from backoffice.reports.shapes import Column, Report, Row, Unit, ranked, share_column
from conversations.models import OutOfPortfolioDemand
from core.models import User
from core.text import fold
from handoff import access


def demand(user: User, period: Period) -> Report:
    asked = OutOfPortfolioDemand.objects.filter(period.covers("created_at"))
    return Report(
        _("Out-of-portfolio demand"),
        _(
            "What customers asked for in the period that the catalog does not offer, as the bot "
            "noted it. Spellings that differ only in case, accents or spaces count together."
        ),
        _("Nobody asked for something outside the catalog in this period."),
        [
            Column(_("Asked for"), Unit.TEXT),
            Column(_("Times asked"), tone="main"),
            share_column(),
        ],
        _by_wording(access.within(asked, user), "service"),
    )


def knowledge(user: User, period: Period) -> Report:
    gaps = open_gaps(user, period)
    return Report(
        _("Missing knowledge"),
        _(
            "The period's questions that the bot found no answer to, on WhatsApp and Mercado "
            "Livre, and that nobody has closed. Those with mostly the same words count together. "
            "The playground and tests are left out."
        ),
        _("No question of this period is waiting for an article."),
        [
            Column(_("Looked for"), Unit.TEXT),
            Column(_("Times asked"), tone="loss"),
            share_column(),
        ],
        ranked(Counter({gap.question or _("Not named"): len(gap.asked) for gap in gaps})),
    )


def _by_wording(rows: QuerySet[Any], field: str) -> list[Row]:
    """Each group goes by its commonest spelling. SQLite cannot fold accents, so Python does."""
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, count in rows.order_by().values_list(field).annotate(Count("pk")):
        groups[fold(text)][" ".join(text.split())] += count
    counts: Counter[str] = Counter()
    for spellings in groups.values():
        counts[_commonest(spellings)] += spellings.total()
    return ranked(counts)


def _commonest(spellings: Counter[str]) -> str:
    return max(sorted(spellings), key=spellings.__getitem__) or _("Not named")
