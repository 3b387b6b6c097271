from typing import Any

from django import template

from agents.prices import wording
from agents.prices.quotes import Quote
from agents.pricing import reais

register = template.Library()


@register.inclusion_tag("inbox/quote/sums.html")
def quote_sums(quote: Quote) -> dict[str, Any]:
    """In the words that the customer reads."""
    rows = [(wording.line_label(line), wording.line_amount(line)) for line in quote.lines]
    rows += [(wording.adjustment_label(a), wording.adjustment_amount(a)) for a in quote.adjustments]
    total = wording.TO_BE_QUOTED if quote.total is None else reais(quote.total)
    return {"rows": rows, "total": total}
