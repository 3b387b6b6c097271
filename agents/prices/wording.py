"""A quote as the customer reads it."""

from agents.prices.quotes import PLACEHOLDER, Quote, QuoteAdjustment, QuoteLine
from agents.pricing import quantity_text, reais

TO_BE_QUOTED = "a orçar"


def fill_in(text: str, quote: Quote) -> str:
    """`text` with the quote on lines of its own where `{orcamento}` stood."""
    before, *rest = text.split(PLACEHOLDER)
    if not rest:
        return text
    after = " ".join(rest).lstrip(" .,;:!*\n")
    return "\n\n".join(filter(None, [before.rstrip().removesuffix(" *"), quote_text(quote), after]))


def quote_text(quote: Quote) -> str:
    rows = [f"• {line_label(line)}: {line_amount(line)}" for line in quote.lines]
    rows += [f"• {adjustment_label(a)}: {adjustment_amount(a)}" for a in quote.adjustments]
    if quote.total is not None:
        rows.append(f"*Total: {reais(quote.total)}*")
    return "\n".join(rows)


def line_label(line: QuoteLine) -> str:
    """Such as "Banner (4,5 m²)" or "3 × Fita gomada"."""
    if line.quantity is None or (line.quantity == 1 and not line.unit):
        return line.name
    if line.unit:
        return f"{line.name} ({quantity_text(line.quantity)} {line.unit})"
    return f"{quantity_text(line.quantity)} × {line.name}"


def line_amount(line: QuoteLine) -> str:
    return TO_BE_QUOTED if line.amount is None else reais(line.amount)


def adjustment_label(adjustment: QuoteAdjustment) -> str:
    if adjustment.percent is None or "%" in adjustment.label:
        return adjustment.label
    return f"{adjustment.label} ({quantity_text(abs(adjustment.percent))}%)"


def adjustment_amount(adjustment: QuoteAdjustment) -> str:
    if adjustment.amount is None:
        return "a calcular"
    if adjustment.amount == 0 and (adjustment.percent or 0) >= 0:
        return "grátis"
    return f"{'-' if adjustment.amount < 0 else ''}{reais(abs(adjustment.amount))}"
