"""The price guard: a model may repeat or multiply the company's prices, never make one up."""

import re
from collections.abc import Iterable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from agents.numerals import DIGITS, NUMBER, fold_in_place, value_of

_CURRENCIES = {"us": "USD", "u$": "USD", "dol": "USD", "eur": "EUR", "€": "EUR"}
_SIGN = r"(?:\b(?:r ?\$|us?\$|brl|usd)|[$€])"
_NAME = r"(?:reais|real|conto|pilas?|dolar(?:es)?|euros?|brl|usd|eur)\b"
_MEASURE = (
    r" ?(?:[%°]|x\b|[x/] ?\d|de (?:jan|fev|mar|abr|mai|jun|jul|ago|set|out|nov|dez)"
    r"|por \d++,\d|de (?:altura|largura|comprimento|profundidade|diametro)"
    r"|(?:[mck]?m|[mk]?g|[mu]?l|v|w|h|hz|mah|gb|tb|[mc]?m[23]|pol|un|pb|bp|vezes"
    r"|por cento|(?:metro|centimetro|litro|quilo|grama|polegada|dia|hora|minuto|semana|ano|unidade"
    r"|peca|amostra|parcela|volt|watt|ponto)s?|mes(?:es)?|reac(?:ao|oes))\b)"
)
_COSTS = (
    r"(?:cust(?:a|am|ara|aria|ando)|sa(?:i|em|ira|iria) (?:por|a)|cobr(?:o|amos)|precos?"
    r"|valor(?= e| fica|:))"
)
_MAY_COST = (
    r"(?:valor|total|frete|taxa|custo|desconto|fica(?:m|ria)?|por|\d ?x|vezes|parcelas"
    r"|sao|so|apenas|somente|sai|saem|pagar?|a partir|fa(?:co|zemos) a|rs)"
)
_RATE = r" (?:por [a-z]|cada\b|a vista|no (?:pix|boleto|cartao))"
# Markup, brackets and invisible characters between a sign and its amount.
_DRESSING = r"[ *_~`:(\u200b-\u200d\u2060]"
_LINKING = r"(?:e|de|em|fica|sera|so|apenas|somente|final|unitario|total)\b"
_FILLER = rf"(?:[ :*]{{1,3}}{_LINKING}){{0,3}}[ :*]{{1,3}}"
_WITH_CENTS = r"(?=[\d.]{1,12},\d\d(?!\d))"
# "O preço de 3 kits" counts kits; "custa 30 cada" is a price.
_NO_NOUN = r"(?! (?!(?:n[oa]|por|cada|[ao]|com|sem|ou|mais|para|e(?! r\$| de| \d))\b)[a-z])"
_PRICE = re.compile(
    rf"{_SIGN}{_DRESSING}{{0,4}}(?P<signed>{NUMBER})"
    rf"|(?P<named>{NUMBER})[ *]{{0,3}}(?:de )?(?:{_NAME}|(?:r\$|€)(?! ?\d))"
    rf"(?: e (?P<cents>{NUMBER}) centavos?\b)?"
    rf"|(?P<only_cents>{NUMBER}) centavos?\b"
    rf"|\b(?:{_COSTS}{_FILLER}(?={_WITH_CENTS}|{NUMBER}{_NO_NOUN})"
    rf"|{_MAY_COST}{_FILLER}{_WITH_CENTS}"
    rf"|(?:fica|sai){_FILLER}(?={DIGITS}{_RATE})"
    rf"|{_WITH_CENTS}(?={DIGITS}{_RATE}))"
    rf"(?P<bare>(?!uma? ){NUMBER})(?!{_MEASURE}| ?(?:de )?(?:{_NAME}|centavo))"
)
_UPPER_END = re.compile(rf" ?(?:a|ate|-|–) ?({DIGITS})(?!{_MEASURE}| [a-z]{{4}})")
_COLLECTIVES = {"meia duzia": 6, "duzia": 12, "dezena": 10, "centena": 100, "par": 2}
_COLLECTIVE = re.compile(rf"(?:({NUMBER}) )?\b({'|'.join(_COLLECTIVES)})(?:s|es)?\b")
_CENT = Decimal("0.01")


class _Price(NamedTuple):
    start: int
    end: int
    amount: Decimal
    currency: str


def invented_prices(
    text: str, *, sources: Iterable[str], quantities_in: Iterable[str], own_quantities: bool = True
) -> list[tuple[int, int]]:
    """Spans of the prices in `text` that are not a source's price, nor one times a quantity.

    `quantities_in` is what the customer wrote: it gives quantities and never prices. With
    `own_quantities`, so do the other numbers in `text`.
    """
    prices = list(_prices(fold_in_place(text)))
    if not prices:
        return []
    known = {price for source in sources for price in _source_prices(source)}
    stated = [text if own_quantities else "", *quantities_in]
    quantities = {Decimal(1)}.union(*map(_quantities, stated))
    return [(p.start, p.end) for p in prices if not _is_supported(p, known, quantities)]


def quoted(text: str, spans: Iterable[tuple[int, int]]) -> str:
    return "; ".join(text[start:end] for start, end in spans)


def reais(amount: str) -> str:
    """The amount "1234.5" as "R$ 1.234,50"; empty if there is no amount."""
    if not re.fullmatch(r"-?[0-9]{1,18}(?:\.[0-9]+)?", amount.strip()):
        return ""
    rounded = Decimal(amount).quantize(_CENT, ROUND_HALF_UP)
    return f"R$ {rounded:,}".translate(str.maketrans(",.", ".,"))


def _is_supported(price: _Price, known: set[tuple[Decimal, str]], quantities: set[Decimal]) -> bool:
    return any(
        abs(amount * quantity - price.amount) <= _CENT / 2
        for amount, currency in known
        if currency == price.currency
        for quantity in quantities
    )


def _prices(folded: str) -> Iterator[_Price]:
    for match in _PRICE.finditer(folded):
        if match[0] == "um real" and not re.match(
            r" ?(?:$|[^\w ]|por|cada|a )", folded[match.end() : match.end() + 8]
        ):
            continue  # "um real interesse"
        whole = match["signed"] or match["named"] or match["bare"] or "0"
        amount = value_of(whole) + value_of(match["cents"] or match["only_cents"] or "0") / 100
        start = match.start("bare") if match["bare"] else match.start()
        marks = (code for mark, code in _CURRENCIES.items() if mark in folded[start : match.end()])
        currency = next(marks, "BRL")
        yield _Price(start, match.end(), amount, currency)
        upper = _UPPER_END.match(folded, match.end())  # "de R$ 45 a 60"
        if upper and value_of(upper[1]) > amount:
            yield _Price(*upper.span(1), value_of(upper[1]), currency)


def _source_prices(source: str) -> set[tuple[Decimal, str]]:
    folded = fold_in_place(source).strip()
    if re.fullmatch(DIGITS, folded):
        return {(value_of(folded), "BRL")}
    return {(price.amount, price.currency) for price in _prices(folded)}


def _quantities(text: str) -> set[Decimal]:
    """Every number that is not itself a price."""
    letters = list(fold_in_place(text))
    for price in _prices("".join(letters)):
        letters[price.start : price.end] = "#" * (price.end - price.start)
    rest = "".join(letters)
    numbers = re.findall(NUMBER, rest)
    groups = _COLLECTIVE.findall(rest)
    # A fraction below one would let any stray measure excuse a discount.
    found = {value for value in map(value_of, numbers) if value >= 1}
    return (found | {value_of(n or "1") * _COLLECTIVES[name] for n, name in groups}) - {0}
