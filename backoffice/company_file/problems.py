"""What is wrong with a file, by key path, gathered so that one run reports it all."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from django.utils.translation import gettext as _


class InvalidCompanyFile(Exception):
    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


def below(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def printable(key: str) -> str:
    """Only the key's first word: a missing space, as in `{token:abc}`, glues a secret to it."""
    return re.sub(r"(?s)[^\w-].*", "…", key)


class Problems:
    def __init__(self) -> None:
        self.causes: dict[str, str] = {}

    def add(self, path: str, cause: str) -> None:
        """A key's first problem is kept: the later ones follow from it."""
        self.causes.setdefault(path, cause)

    def add_unknown(self, path: str, key: str, known: Collection[str]) -> None:
        if nearest := get_close_matches(key.lower(), known, n=1):
            cause = _("Unknown key. Did you mean “%s”?") % nearest[0]
        else:
            cause = _("Unknown key. Use one of: %s.") % ", ".join(known)
        self.add(below(path, printable(key)), cause)

    def raise_any(self) -> None:
        if self.causes:
            raise InvalidCompanyFile(*(f"{path}: {cause}" for path, cause in self.causes.items()))
