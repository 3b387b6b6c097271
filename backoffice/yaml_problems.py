"""Why a file is not YAML. PyYAML's own messages quote the line, which may hold a secret."""

import yaml
from django.utils.translation import gettext as _


def syntax_problem(error: yaml.MarkedYAMLError, source: str | bytes) -> str:
    lines = sorted({mark.line + 1 for mark in (error.context_mark, error.problem_mark) if mark})
    raw = source.encode(errors="replace") if isinstance(source, str) else source
    # A key that lost its colon is noticed only on the next line.
    nearby = b"".join(raw.splitlines()[max(min(lines, default=1) - 2, 0) : max(lines, default=1)])
    if r"'\t'" in str(error.problem):
        cause = _("Use spaces, not tabs.")
    elif "\xa0".encode() in nearby:
        cause = _("There is a no-break space, as in text copied from a page. Retype the spaces.")
    elif b"```" in nearby:
        cause = _("Remove the ``` lines around the text.")
    else:
        cause = _(
            "Not valid YAML. Check the indentation, and put quotes around a value that holds "
            "“: ”, starts with a symbol, or has “${” inside brackets."
        )
    return _("line") + f" {'-'.join(map(str, lines))}: {cause}"
