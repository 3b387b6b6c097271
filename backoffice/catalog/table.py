"""The rows of a price list that are services, without its headings, totals and footnotes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from agents.models import Service
from backoffice.catalog.columns import HEADERS, LAYOUT
from backoffice.catalog.headers import Meaning, meaning_of
from backoffice.tables.problems import InvalidSpreadsheet, located
from backoffice.tables.table import Row, Table, read_table
from core.text import fold

MAX_ITEMS = 100_000
_TOTAL_OR_NOTE = re.compile(
    r"(sub)?total( geral)?:?$|(obs|observac(ao|oes))\b\.?(:|$| )"
    r"|(notas?|fonte|atencao) ?:|\*+[^*]*$"
)
_SENTENCE = re.compile(
    r"[:!]|\.$|\b(precos|valores|valid[oa]s?|validade|sujeit[oa]s?|atualizad[oa]s?|gerado)\b"
)
_AMOUNT = re.compile(r"(R\$ ?)?[\d.]+")
_CENTS = re.compile(r"\d+([.,]\d+)?|\d\d ?(/|(o|a|por|cada|reais)\b).*")


@dataclass
class CatalogTable(Table):
    rows: list[Row] = field(default_factory=list)  # in memory: they are compared with each other
    meanings: dict[int, Meaning] = field(default_factory=dict)  # by the header's `id`

    def meaning_of(self, row: Row) -> Meaning:
        return self.meanings[id(row.header)]

    @property
    def extras(self) -> list[str]:
        return list(dict.fromkeys(name for m in self.meanings.values() for name in m.extras))


def read_catalog(content: bytes) -> CatalogTable:
    read = read_table(content, LAYOUT)
    if len(read.rows) > MAX_ITEMS:
        raise InvalidSpreadsheet(_("The file has more than %d items.") % MAX_ITEMS)
    table = CatalogTable(read.delimiter, list(read.rows), skipped=read.skipped)
    for row in table.rows:
        if id(row.header) not in table.meanings:
            meaning = table.meanings[id(row.header)] = meaning_of(row.header)
            table.ignored += [text for text in meaning.ignored if text not in table.ignored]
    if asides := _asides(table.rows):
        cause = _("It looks like a heading, a total or a note. An item needs a code or a price.")
        for row in asides:
            table.skip(row, cause)
        numbers = {row.number for row in asides}
        table.rows = [row for row in table.rows if row.number not in numbers]
    if not table.rows:
        raise InvalidSpreadsheet(_("There is no item below the header."), *table.skipped)
    if moved := list(_moved_prices(table)):
        raise InvalidSpreadsheet(*moved)
    return table


def _asides(rows: list[Row]) -> list[Row]:
    """A lone cell is a service without a price, unless something shows that it is not."""
    full = {row.number: row for row in rows if len(row.texts) > 1}
    numbers = {row.number for row in rows}
    # A list that opens with a lone cell over a full row is divided by headings.
    grouped = bool(rows) and rows[0].number not in full and rows[0].number + 1 in full
    in_capitals = all(_text(row, "name").isupper() for row in full.values())

    def is_aside(row: Row) -> bool:
        code, name = _text(row, "code"), _text(row, "name")
        text = code or name
        if code and name:
            return False
        if _TOTAL_OR_NOTE.match(fold(text)):
            return True
        if row.number in full or not full:
            return False
        set_apart = row.number - 1 not in numbers
        shouted = text.isupper() and not in_capitals
        return bool(code or grouped or set_apart or shouted or _SENTENCE.search(fold(text)))

    asides = list(filter(is_aside, rows))
    texts = {_text(row, "code") or _text(row, "name") for row in asides}
    stored = Service.objects.values_list("code", "name").iterator() if asides else ()
    known = {text for pair in stored for text in pair if text in texts}
    return [row for row in asides if (_text(row, "code") or _text(row, "name")) not in known]


def _text(row: Row, name: str) -> str:
    columns = row.header.columns
    return row.at(columns[name]).text if name in columns else ""


def _moved_prices(table: Table) -> Iterator[str]:
    priced = [row for row in table.rows if "price" in row.header.columns]
    counts_follow = all(_after_price(row).isdecimal() or not _after_price(row) for row in priced)
    for row in priced:
        price = _text(row, "price")
        if LAYOUT.field_of(price):
            cause = _("This looks like a header. Name the column “Nome” in it, or remove the row.")
            yield located(row.number, HEADERS["price"], price, cause)
        elif table.delimiter == "," and _is_split(row, counts_follow):
            cause = _(
                "A comma seems to have split a value in two. "
                "Put quotes around the value, or save the file with “;” or as .xlsx."
            )
            yield located(row.number, HEADERS["price"], f"{price},{_after_price(row)}", cause)


def _after_price(row: Row) -> str:
    return row.at(row.header.columns["price"] + 1).text


def _is_split(row: Row, counts_follow: bool) -> bool:
    """Its cents, or the price itself, fell into the next column, where no number belongs."""
    price, columns = _text(row, "price"), row.header.columns
    fields = {index: name for name, index in columns.items()}
    following = fields.get(columns["price"] + 1)
    if following in ("code", "active", "per", "step") or (following is None and counts_follow):
        return False
    lacks_cents = _AMOUNT.fullmatch(price) and not re.search(r"\.\d\d?$", price)
    wordy = price and not re.search(r"\d", price)
    return bool((lacks_cents or wordy) and _CENTS.fullmatch(_after_price(row)))
