"""The report on what was asked for, quoted and sold."""

from collections import Counter, defaultdict
from decimal import Decimal

from django.utils.translation import gettext as _

from agents.models import Service
from agents.prices.quotes import Quote
from backoffice.reports.cohort import all_links
from backoffice.reports.period import Period
from backoffice.reports.shapes import Column, Figure, Report, Unit
from conversations.models import Session
from conversations.sessions.chains import HANDED_ON
from core.models import User
from core.text import fold


def quotes(user: User, period: Period) -> Report:
    sessions = all_links(user, period).exclude(HANDED_ON).exclude(service="")
    rows = sessions.exclude(outcome=Session.Outcome.SPAM).order_by("created_at")
    asked: Counter[str] = Counter()
    quoted: defaultdict[str, Decimal] = defaultdict(Decimal)
    sold: defaultdict[str, Decimal] = defaultdict(Decimal)
    names: dict[str, str] = {}
    totals, totals_sold = [], []
    # Summed here, in decimals: SQLite would sum the stored amounts as floats.
    for service, items, stored, outcome in rows.values_list(
        "service", "items", "quote", "outcome"
    ).iterator():
        asked.update({service, *(item["servico"] for item in items)})
        quote = Quote.from_json(stored) if stored else Quote(())
        names |= {line.service: line.name for line in quote.lines}
        if not stored or quote.total is None:
            continue
        is_sold = outcome == Session.Outcome.SOLD
        totals.append(quote.total)
        totals_sold += [quote.total] if is_sold else []
        for line in quote.lines:
            quoted[line.service] += line.amount or 0
            sold[line.service] += (line.amount or 0) if is_sold else 0
    names |= dict(Service.objects.filter(code__in=asked.keys()).values_list("code", "name"))
    order = sorted(asked, key=lambda code: (-quoted[code], -asked[code], fold(code)))
    return Report(
        _("Quoted and sold"),
        _(
            "The last quote of each conversation that began in the period, spam apart. Sold means "
            "closed with that outcome. The totals include discounts and charges; an item's values "
            "do not. A quote with an item still to be priced adds no value."
        ),
        _("Nobody asked for an item in this period."),
        [
            Column(_("Item"), Unit.TEXT),
            Column(_("Conversations")),
            Column(_("Quoted (R$)"), Unit.REAIS, tone="second"),
            Column(_("Sold (R$)"), Unit.REAIS, tone="main"),
        ],
        [(names.get(code, code), asked[code], quoted[code], sold[code]) for code in order],
        [
            Figure(_("Quotes with a total"), len(totals)),
            Figure(_("Quoted (R$)"), sum(totals), Unit.REAIS),
            Figure(_("Sold (R$)"), sum(totals_sold), Unit.REAIS),
        ],
    )
