"""A table as lines that stand alone: each row carries its columns' names."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

Row = Sequence[str]

MAX_SPAN = 100
_PRICE = re.compile(r"R\$\s*\d|\d,\d\d$")


def table_lines(rows: Sequence[Row], *, marked_header: bool = False) -> Iterator[str]:
    """A merged cell is given repeated, once in each place that it covers."""
    rows = [row for row in rows if any(row)]
    width = max(map(len, rows), default=0)
    while rows and (width == 1 or _is_banner(rows[0])):
        if width == 1:
            yield from (row[0] for row in rows)
            return
        yield next(filter(None, rows.pop(0)))
    if len(rows) < 2 or not (marked_header or _names_columns(rows[0])):
        for row in rows:
            cells = [cell.rstrip(":") for cell in row if cell]
            yield (": " if len(cells) == 2 else " | ").join(cells)
        return
    header, *body = rows
    names = list(header)
    if len(body) > 1 and header[0] == body[0][0] and len(set(header)) < len(header):
        # Two tiers, as "Price" over "Retail" and "Wholesale".
        tiers = zip_longest(header, body.pop(0), fillvalue="")
        names = [" ".join(dict.fromkeys(tier)).strip() for tier in tiers]
    filled = {i for row in body if not _is_banner(row) for i, cell in enumerate(row) if cell}
    # A name with nothing under it may be no name at all, so its words are kept.
    yield from (name for index, name in enumerate(names) if name and index not in filled)
    group = ""
    for row, following in zip_longest(body, body[1:]):
        if row == header:
            continue
        if not _is_banner(row):
            pairs = dict.fromkeys(zip_longest(names, row, fillvalue=""))
            cells = [
                f"{name.rstrip(':')}: {cell}" if name else cell for name, cell in pairs if cell
            ]
            yield group + "; ".join(cells)
        elif len(row) > 1 and all(row) and len(row[0]) < 80 and following:
            group = f"{row[0]} — "
            if _is_banner(following):
                yield row[0]
        else:
            yield next(filter(None, row))


def _is_banner(row: Row) -> bool:
    return len(set(row) - {""}) == 1 and (bool(row[0]) or len(row) > 2)


def _names_columns(row: Row) -> bool:
    """False for a data sheet, whose first row is already a fact: "Weight", "2 kg"."""
    if len(row) == 2 and (row[0].endswith(":") or re.search(r"\d", row[1])):
        return False
    return not any(_PRICE.search(cell) or len(cell) > 100 for cell in row)
