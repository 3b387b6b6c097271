"""Which numbers of a text are money or an offered percentage, and which only count or measure."""

import re
from collections.abc import Iterator, Set
from decimal import Decimal
from typing import NamedTuple

from agents.prices import cues
from agents.prices.names import stem
from agents.prices.numerals import NUMBER, fold_in_place, value_of

REAIS = "BRL"
PERCENT = "%"
_CURRENCIES = {"us": "USD", "u$": "USD", "dol": "USD", "eur": "EUR", "€": "EUR"}
_SIGN = r"(?:\b(?:r ?\$|us?\$|brl|usd|rs(?= ?\d))|[$€])"
_NAME = r"(?:reais|real|conto|pilas?|pratas|paus|mangos|dolar(?:es)?|euros?|brl|usd|eur)\b"
# Markup, brackets and invisible characters between a sign and its amount.
_DRESSING = r"[ *_~`:(\u200b-\u200d\u2060]"
_FIGURE = re.compile(
    rf"(?P<sign>{_SIGN}{_DRESSING}{{0,4}})?(?P<number>{NUMBER})"
    rf"(?:(?P<percent>[ *]?(?:%|por ?cento\b))"
    rf"|(?P<name>[ *]{{0,3}}(?:de )?(?:{_NAME}|(?:r\$|€)(?! ?\d)))"
    rf"(?: e (?P<cents>{NUMBER})(?: centavos?\b|(?=[.!]|$)))?"
    rf"|(?P<only_cents> centavos?\b))?"
)
_RANGE = re.compile(rf" ?(?:a|ate|e|ou|,|-|–) ?(?:uns |umas )?({NUMBER})")
_HALF_PRICE = re.compile(r"\bmetade do preco|\bpela metade do valor")
_REACH = 80  # characters read on each side of a number
_SMALL = 6  # below this, a number with no currency is far more often a count


class Figure(NamedTuple):
    start: int
    end: int
    value: Decimal
    kind: str = REAIS  # a currency, or PERCENT
    bare: bool = False  # a whole number with no currency: only its place says that it is money


def figures_in(text: str, question: str = "", item_words: Set[str] = frozenset()) -> list[Figure]:
    """`question` is what the text answers: "são 80" is a price after "quanto é?" only."""
    folded = fold_in_place(text)
    halves = (Figure(*half.span(), Decimal(50), PERCENT) for half in _HALF_PRICE.finditer(folded))
    return sorted([*_figures(folded, fold_in_place(question), item_words), *halves])


def _figures(folded: str, question: str, item_words: Set[str] = frozenset()) -> Iterator[Figure]:
    last: Figure | None = None
    for match in _FIGURE.finditer(folded):
        start, end = match.span()
        before = _plain(folded[max(start - _REACH, 0) : start])
        after = _plain(folded[end : end + _REACH])
        value = value_of(match["number"])
        if match["percent"]:
            if not _is_offered(value, before, after, question):
                continue
            last = Figure(start, end, value, PERCENT)
        elif match["sign"] or match["name"] or match["only_cents"]:
            if match[0] == "um real" and not cues.AFTER_A_PRICE.match(after):
                continue  # "um real interesse"
            value = value / 100 if match["only_cents"] else value
            kind = next((code for mark, code in _CURRENCIES.items() if mark in match[0]), REAIS)
            last = Figure(start, end, value + value_of(match["cents"] or "0") / 100, kind)
        else:
            since = folded[last.end : start] if last and last.kind != PERCENT else None
            # After an item's name, as in a price list, a number reads as if after a colon.
            word = re.search(r"([a-z]+)[ .–—-]+$", before)
            if word and stem(word[1]) in item_words and not word[0].endswith(("-", word[1] + ". ")):
                before = f"{before[: word.end(1)]}: "
            if not _is_money(match["number"], before, after, question, since):
                continue
            last = Figure(start, end, value, bare=not _has_cents(match["number"]))
        yield last


def _plain(text: str) -> str:
    return re.sub(r'[*_~`"\u200b-\u200d\u2060]', "", text)


def _has_cents(number: str) -> bool:
    return bool(re.search(r"\d[.,]\d\d$", number))


def _is_offered(value: Decimal, before: str, after: str, question: str) -> bool:
    """A discount, a fee or interest is; "100% algodão" is not."""
    if cues.AFTER_AN_OFFER.match(after) or cues.BEFORE_AN_OFFER.search(before):
        return True
    if value == 100 or cues.AFTER_A_SHARE.match(after):
        return False
    sentence = re.split(r"[.!?]\s|\n", before)[-1] + re.split(r"[.!?]\s|\n", after)[0]
    return bool(
        cues.GETS.search(before) or cues.OFFER.search(sentence) or cues.OFFER.search(question)
    )


def _is_money(number: str, before: str, after: str, question: str, since: str | None) -> bool:
    """For a number with no currency. `since` is the text after the last amount, if any."""
    value = value_of(number)
    if cues.GLUED_BEFORE.search(before) and not (since in ("-", "/") and number[0].isdigit()):
        return False
    if cues.GLUED_AFTER.match(after) or cues.MEASURE.match(after) or _is_code(number):
        return False
    said_to_cost = cues.COSTS.search(before)
    if not said_to_cost and _opens_a_measured_range(value, after):
        return False
    label = None if said_to_cost else cues.NOT_MONEY.search(before)
    if label and (not _has_cents(number) or cues.DIMENSION.search(label[0])):
        return False
    if _has_cents(number):
        return True
    if number in ("um", "uma") or not cues.AFTER_A_PRICE.match(after):
        return False
    if re.search(r" (?:d[eoa]s?|pa?ra) $", before) and re.match(r" (?:é|fica|da)\b", after):
        return False  # "o preço de dois é"
    if said_to_cost or cues.ONLY_AFTER_A_PRICE.match(after):
        return True
    if value < _SMALL or (cues.ASKS_NO_PRICE.search(question) and since is None):
        return False
    if since is not None and re.fullmatch(r" ?(?:a|ate|e|ou|por|pra|para|-|–|\+|=) ?", since):
        return True
    if cues.MAY_COST.search(before):
        return True
    about_prices = since is not None or cues.ASKS_A_PRICE.search(question)
    if cues.COUNTS.search(before) or cues.PRICE_FOLLOWS.match(after):
        return _was_proposed(value, question) and before.endswith((" em ", "pra "))
    if re.fullmatch(r"\d+[.,]\d|(?:19[89]|20[0-3])\d", number):  # an engine, a mark, a year
        return False
    is_echo = value in (value_of(said[0]) for said in re.finditer(NUMBER, question))
    opens_a_reply = question and not before.strip() and not is_echo
    alone = opens_a_reply or cues.HEDGED.search(before) or cues.AFTER_A_RATE.match(after)
    return bool(about_prices or alone or _was_proposed(value, question))


def _is_code(number: str) -> bool:
    """Such as 0800, or a document's number."""
    return bool(re.fullmatch(r"0\d+|\d{7,}|\d+\.\d\d?\.[\d.]+", number))


def _opens_a_measured_range(value: Decimal, after: str) -> bool:
    """The 2 of "de 2 a 3 dias"."""
    while (upper := _RANGE.match(after)) and value_of(upper[1]) > value:
        value, after = value_of(upper[1]), after[upper.end() :]
        if re.match(rf" {_NAME}", after):
            return False
        if cues.MEASURE.match(after) or not cues.AFTER_A_PRICE.match(after):
            return True
    return False


def _was_proposed(value: Decimal, question: str) -> bool:
    return any(figure.value == value for figure in _figures(question, ""))
