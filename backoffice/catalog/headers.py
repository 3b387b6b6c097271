"""What the headers beyond the plain fields mean: units, wholesale prices, or extra columns."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from django.utils.translation import gettext as _

from agents.models.catalog import MAX_EXTRA_NAME, MAX_EXTRAS
from agents.price_texts import Basis, known_basis
from agents.pricing import brazilian_number
from backoffice.catalog.columns import EXTRA_MARK, LAYOUT
from backoffice.tables.problems import InvalidSpreadsheet, column_letter
from backoffice.tables.table import Header
from core.text import fold

_QUANTITY = r"(\d[\d.]*)"
_PIECES = r"(?: ?(?:un|und|unid|unidades?|pcs?|pecas?|itens|m2|kg|cx|caixas?)\.?)?"
_PRICE = r"(?:(?:preco|valor|atacado|unitario|unit\.?|qtde?\.?|de|no|para|p/) ?)*"
_TIER = re.compile(
    rf"{_PRICE}(?:(?:a partir de|>=|≥|min\.?|minimo) ?{_QUANTITY}{_PIECES}"
    rf"|{_QUANTITY}{_PIECES} ?(?:\+|ou mais){_PIECES}"
    rf"|{_QUANTITY} ?(?:a|ate|-|–) ?\d[\d.]*{_PIECES})"
)
_UP_TO = re.compile(rf"{_PRICE}ate {_QUANTITY}{_PIECES}")
_ABOVE = re.compile(rf"{_PRICE}(?:acima de|mais de|>|\+) ?{_QUANTITY}{_PIECES}")
_ONLY_A_QUANTITY = re.compile(rf"{_QUANTITY}{_PIECES}")
_BASE = re.compile(r"(?:(?:preco|valor) (?:de |no )?(?:venda|varejo|unit\.?)|varejo)")
_WITH_BASIS = re.compile(r"(?:preco|valor)(?: unitario| de venda)? ?(?:/|por |p/|d?o |da )? ?(.+)")
_WHOLESALE = re.compile(r"(?:(?:preco|valor) (?:de |no |para )?)?atacado")
_MINIMUM = re.compile(
    r"(?:(?:qtde?|qt|quant|quantidade|pedido)\.? )?(?:min\.?|minim[ao])"
    r"(?: (?:de |para |p/ ?)?atacado)?"
    r"|(?:qtde?|quant|quantidade)\.? (?:de |para |p/ ?)?atacado|(?:atacado )?a partir de"
)
_UNIT = re.compile(r"(?:un|und|unid|um|u\.m)\.?|unid(?:ade|\.)? (?:de )?(?:medida|venda)")
_GROUP = re.compile(r"grupo|familia|linha|secao|departamento")


@dataclass
class Meaning:
    """Of one header row. The numbers are indexes of columns."""

    basis: Basis | None = None  # what the price column's header says that a price buys
    tiers: dict[Decimal, int] = field(default_factory=dict)  # by the quantity where each starts
    wholesale: tuple[int, int] | None = None  # a price, and the quantity from which it holds
    extras: dict[str, int] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)


class UnclearHeader(Exception):
    """Its arguments are the column's index and the cause."""


def meaning_of(header: Header) -> Meaning:
    """Also adds to the header the fields that it names in other words."""
    try:
        return _meaning(header)
    except UnclearHeader as error:
        index, cause = error.args
        message = _("The header of column %(column)s, “%(header)s”: %(cause)s")
        about = {"column": column_letter(index), "header": header.texts[index]}
        raise InvalidSpreadsheet(message % (about | {"cause": cause})) from None


def written_header(extra: str) -> str:
    """Marked, if it would not be read back as an extra column."""
    header = Header(["", extra], {"price": 0, "category": 0, "unit": 0})
    try:
        plain = extra in _meaning(header).extras and not LAYOUT.field_under(extra)
    except UnclearHeader:
        plain = False
    return extra if plain else f"{EXTRA_MARK}{extra}"


def _meaning(header: Header) -> Meaning:
    meaning, taken = Meaning(), set(header.columns.values())
    rest = {i: _bare(text) for i, text in enumerate(header.texts) if text and i not in taken}
    for index, text in list(rest.items()):
        if _read_price_column(header, meaning, index, text):
            del rest[index]
    for name, pattern in (("unit", _UNIT), ("category", _GROUP)):
        if name not in header.columns and (found := _matching(pattern, rest)):
            header.columns[name] = found[0]
            del rest[found[0]]
    if prices := _matching(_WHOLESALE, rest):
        quantities = _matching(_MINIMUM, rest)
        if len(prices) > 1 or len(quantities) != 1:
            cause = _(
                "From what quantity does this price hold? Name the column like “A partir de 100”, "
                "or add one column “Qtd mínima”. To keep it only as a note, start it with “Extra:”."
            )
            raise UnclearHeader(prices[0], cause)
        meaning.wholesale = prices[0], quantities[0]
        del rest[prices[0]], rest[quantities[0]]
    for index in rest:
        _read_extra(meaning, index, " ".join(header.texts[index].split()))
    return meaning


def _bare(text: str) -> str:
    return " ".join(re.sub(r"(em )?r\$|[()\[\]]| - ", " ", fold(text)).split())


def _matching(pattern: re.Pattern[str], texts: dict[int, str]) -> list[int]:
    return [index for index, text in texts.items() if pattern.fullmatch(text)]


def _read_price_column(header: Header, meaning: Meaning, index: int, text: str) -> bool:
    start = _start(header, index, text)
    if start and start > 1:
        _claim(header, meaning.tiers.setdefault(start, index), index)
        return True
    priced = _WITH_BASIS.fullmatch(text)
    basis = known_basis(priced[1]) if priced and not start else None
    if not (start or basis or _BASE.fullmatch(text) or _UP_TO.fullmatch(text)):
        return False
    _claim(header, header.columns.setdefault("price", index), index)
    meaning.basis = basis
    return True


def _start(header: Header, index: int, text: str) -> Decimal | None:
    if tier := _TIER.fullmatch(text):
        return brazilian_number("".join(tier.groups("")))
    if (above := _ABOVE.fullmatch(text)) and (limit := brazilian_number(above[1])):
        # Beside "até 100" or "50 a 100", "acima de 100" can only start at 101.
        ends = rf"(ate|\d ?(a|-|–)) ?{re.escape(above[1])}(?![\d.])"
        if any(re.search(ends, _bare(other)) for other in header.texts):
            return limit + 1
        cause = _(
            "Does %(limit)s itself get this price? "
            "Write “A partir de %(limit)s” or “A partir de %(next)s”."
        )
        raise UnclearHeader(index, cause % {"limit": limit, "next": limit + 1})
    if _ONLY_A_QUANTITY.fullmatch(text) and not re.fullmatch(r"20\d\d", text):
        cause = _(
            "Is this the price of the lot, or of each unit? "
            "For the lot, write “Preço (%(quantity)s)”; "
            "for each unit from there on, “A partir de %(quantity)s”."
        )
        raise UnclearHeader(index, cause % {"quantity": header.texts[index]})
    return None


def _claim(header: Header, holder: int, index: int) -> None:
    if holder != index:
        cause = _("The column “%s” means the same. Remove or rename one of them.")
        raise UnclearHeader(index, cause % header.texts[holder])


def _read_extra(meaning: Meaning, index: int, text: str) -> None:
    name = re.sub(rf"(?i)^{EXTRA_MARK.strip()} ?", "", text)
    fits = 0 < len(name) <= MAX_EXTRA_NAME and name.isprintable()
    if fits and len(meaning.extras) < MAX_EXTRAS and fold(name) not in map(fold, meaning.extras):
        meaning.extras[name] = index
    else:
        meaning.ignored.append(text)
