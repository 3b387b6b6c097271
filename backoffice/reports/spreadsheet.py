"""A report as a CSV file that Excel opens properly under Brazilian regional settings."""

import csv
import io
import re
from typing import Any

from backoffice.reports.shapes import Column, Figure, Report, Unit
from core.text import fold

_MONTHS = (
    "jan|fev|feb|mar|abr|apr|mai|may|jun|jul|ago|aug|set|sep|out|oct|nov|dez|dec|janeiro|"
    "fevereiro|marco|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro"
)
# What Excel converts although it begins with a letter: "mar/25", "R$ 10", "verdadeiro".
_CONVERTED = re.compile(rf"(({_MONTHS})( de)?|r\$)[\d\W]*\d\W*|verdadeiro|falso|true|false")


def as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula, a number or a date."""
    is_plain = text[:1].isalpha() and not _CONVERTED.fullmatch(fold(text))
    return text if is_plain or not text else f"'{text}"


def as_csv(report: Report) -> bytes:
    """The table and, after an empty line, the figures."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";", lineterminator="\r\n", quoting=csv.QUOTE_ALL)
    writer.writerow(map(_heading, report.columns))
    for row in report.rows:
        writer.writerow(map(_cell, row, (column.unit for column in report.columns)))
    if report.figures:
        writer.writerow([])
        writer.writerows([_heading(f), _cell(f.value, f.unit)] for f in report.figures)
    return file.getvalue().encode("utf-8-sig")


def _heading(item: Column | Figure) -> str:
    return f"{item.label} (min)" if item.unit == Unit.SECONDS else str(item.label)


def _cell(value: Any, unit: Unit) -> str:
    if value is None:
        return ""
    match unit:
        case Unit.TEXT:
            return as_text(str(value))
        case Unit.DAY:
            return f"{value:%d/%m/%Y}"
        case Unit.SHARE:
            number = f"{value:.1%}"
        case Unit.SECONDS:
            number = f"{value / 60:.1f}"
        case Unit.MONEY:
            number = f"{value:.6f}"
        case Unit.REAIS | Unit.SCORE:
            number = f"{value:.2f}"
        case Unit.COUNT:
            number = f"{value:.0f}"
    return number.replace(".", ",")
