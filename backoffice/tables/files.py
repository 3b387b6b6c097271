"""Tells a file's format, and reads it into sheets."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from backoffice.tables.delimited import read_delimited
from backoffice.tables.problems import InvalidSpreadsheet
from backoffice.tables.sheets import Limits, Sheet


def read_sheets(content: bytes, limits: Limits, rate: Callable[[Sheet], int]) -> list[Sheet]:
    """A CSV file is one sheet, split at the delimiter whose first rows `rate` likes best."""
    if len(content) > limits.bytes:
        message = _("The file is larger than %d MB. Keep only the list in it.")
        raise InvalidSpreadsheet(message % limits.megabytes)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InvalidSpreadsheet(
            _("This is an old .xls file, or has a password. Save it as .xlsx, with no password.")
        )
    if content.startswith(b"%PDF"):
        raise InvalidSpreadsheet(_("This is a PDF. Send the spreadsheet, as .xlsx or .csv."))
    if content.startswith(b"PK\x03\x04"):
        from backoffice.tables.workbooks import read_workbook  # openpyxl is heavy, and seldom used

        return read_workbook(content, limits)
    return [read_delimited(content, limits, rate)]
