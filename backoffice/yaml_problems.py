"""Why a text is not the YAML that was meant. No message quotes a line: it may hold a secret."""

import re
from collections.abc import Iterator
from itertools import pairwise

import yaml
from django.utils.translation import gettext as _

# A comment has a space after its mark, or two before it. "sala #12" and "sala # 12" have neither.
_HASH = re.compile(r" #([^\s#]| \d)")
_SETTING = re.compile(r"[\d.,]+|true|false|on|off|\$\{\w+\}")  # no text goes on after these
_DECIMAL_COMMA = re.compile(r"(?<=\d),\d\d?(?![\d/:-])|(?<=\b0),\d")
_WHOLE_NUMBERS = re.compile(r"\[\d+(,\d+){2,}\]")


def cut_values(text: str) -> Iterator[str]:
    """Where valid YAML would silently drop or split what a person typed as one value."""
    tokens = yaml.scan(text, yaml.SafeLoader)
    for token, following in pairwise(tokens):
        end = token.end_mark
        plain = token.value if isinstance(token, yaml.ScalarToken) and token.plain else ""
        empty = isinstance(token, yaml.ValueToken | yaml.BlockEntryToken) and isinstance(
            following, yaml.KeyToken | yaml.BlockEndToken | type(token)
        )
        if (empty or (plain and not _SETTING.fullmatch(plain))) and _HASH.match(text, end.index):
            cause = _(
                "The text would be cut at “#”. Put quotes around it or, "
                "if that is a comment, two spaces before the “#”."
            )
        elif (
            plain
            and _DECIMAL_COMMA.match(text, end.index)
            and not _WHOLE_NUMBERS.match(text, text.rfind("[", 0, end.index))
        ):
            cause = _(
                "A comma would split a number in two. Put quotes around the value or, "
                "if they are two values, a space after the comma."
            )
        else:
            continue
        yield _("line") + f" {end.line + 1}: {cause}"


def syntax_problem(error: yaml.MarkedYAMLError, source: str) -> str:
    lines = sorted({mark.line + 1 for mark in (error.context_mark, error.problem_mark) if mark})
    # A key that lost its colon is noticed only on the next line.
    nearby = "".join(source.splitlines()[max(min(lines, default=1) - 2, 0) : max(lines, default=1)])
    if r"'\t'" in str(error.problem):
        cause = _("Use spaces, not tabs.")
    elif "\xa0" in nearby:
        cause = _("There is a no-break space, as in text copied from a page. Retype the spaces.")
    elif "```" in nearby:
        cause = _("Remove the ``` lines around the text.")
    else:
        cause = _(
            "Not valid YAML. Check the indentation, and put quotes around a value that holds "
            "“: ”, starts with a symbol, or has “${” inside brackets."
        )
    return _("line") + f" {'-'.join(map(str, lines))}: {cause}"
