from django.utils.translation import gettext as _

_MAX_LISTED = 30


class InvalidSpreadsheet(Exception):
    def __init__(self, *problems: str) -> None:
        if (unlisted := len(problems) - _MAX_LISTED) > 0:
            problems = (*problems[:_MAX_LISTED], _("Further problems: %d.") % unlisted)
        super().__init__("\n".join(problems))
        self.problems = problems


def column_letter(index: int) -> str:
    from openpyxl.utils import get_column_letter  # it weighs on every process that loads it

    return get_column_letter(index + 1)


def located(row: int, column: str, value: object, cause: str) -> str:
    text = " ".join(str(value).split())
    shown = text if len(text) <= 60 else f"{text[:60]}…"
    message = _("Row %(row)d, column %(column)s, “%(value)s”: %(cause)s")
    return message % {"row": row, "column": column, "value": shown, "cause": cause}
