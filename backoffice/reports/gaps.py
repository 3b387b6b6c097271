"""The reports on what customers wanted and the company lacked."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from backoffice.reports.costs import real_traces
from backoffice.reports.period import Period
from backoffice.reports.shapes import Column, Report, Row, Unit, ranked, share_column
from conversations.dispatcher import Verdict
from conversations.models import OutOfPortfolioDemand
from core.text import fold


def demand(period: Period) -> Report:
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
        _by_wording(OutOfPortfolioDemand.objects.filter(period.covers("created_at")), "service"),
    )


def knowledge(period: Period) -> Report:
    return Report(
        _("Missing knowledge"),
        _(
            "Subjects that the bot looked for in the period and found no article on, so it "
            "called a person. Spellings that differ only in case, accents or spaces count "
            "together. The playground and tests are left out."
        ),
        _("The bot missed no article in this period."),
        [
            Column(_("Looked for"), Unit.TEXT),
            Column(_("Times asked"), tone="loss"),
            share_column(),
        ],
        _by_wording(real_traces(period).filter(verdict=Verdict.KNOWLEDGE_MISSING), "detail"),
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
