"""Cuts an answer down to the records that are one person's.

`owner` is walked here, and not by JMESPath: that would give the phones of a list of orders as one
list, and whoever had one order in it would be shown them all.
"""

import re
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

Path = tuple[str | int, ...]

_KEY, _BRACKETS = r'(?:[\w-]+|"[^"]+")', r"\[(?:\*|[0-9]{1,4})?\]"
_PATH = rf"(?:{_KEY}|{_BRACKETS})(?:\.{_KEY}|{_BRACKETS})*"
_PATHS = re.compile(rf"{_PATH}(?: *(?:\|\||,) *{_PATH})*")
_STEP = re.compile(r'"([^"]+)"|\[([0-9]+)\]|([\w-]+)')


def validate_owner(owner: str) -> None:
    if not _PATHS.fullmatch(owner):
        raise ValidationError(
            _("Write a path such as cliente.telefone, or several with “||” between them.")
        )


def own_part(answer: Any, owner: str, is_theirs: Callable[[Any], bool]) -> Any:
    """None if nothing is theirs. Every list on the way to a phone loses the others' entries."""
    paths = [
        tuple(quoted or key or int(index) for quoted, index, key in _STEP.findall(path))
        for path in re.findall(_PATH, owner)
    ]
    theirs, kept = _cut(answer, paths, is_theirs)
    return kept if theirs else None


def _cut(value: Any, paths: list[Path], is_theirs: Callable[[Any], bool]) -> tuple[bool, Any]:
    if isinstance(value, list):
        entries = [_cut(entry, _into(paths, i), is_theirs) for i, entry in enumerate(value)]
        if any(path and isinstance(path[0], int) for path in paths):  # positions must stay
            kept = [entry if theirs else None for theirs, entry in entries]
        else:
            kept = [entry for theirs, entry in entries if theirs]
        return any(theirs for theirs, _entry in entries), kept
    if isinstance(value, dict):
        below = {
            key: _cut(value[key], [path[1:] for path in paths if path[:1] == (key,)], is_theirs)
            for key in value.keys() & {path[0] for path in paths if path}
        }
        found = any(theirs for theirs, _child in below.values())
        return found, value | {key: child for key, (_theirs, child) in below.items()}
    return () in paths and is_theirs(value), value


def _into(paths: list[Path], index: int) -> list[Path]:
    """The paths as the list's entry at this position sees them."""
    every = [path for path in paths if not (path and isinstance(path[0], int))]
    return every + [path[1:] for path in paths if path[:1] == (index,)]
