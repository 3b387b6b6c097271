"""The part of an answer that `show` lets through, as text of a bounded size."""

import json
from collections.abc import Sequence
from typing import Any

import jmespath
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from jmespath.exceptions import JMESPathError

from core import validators
from core.text import storable

MAX_TEXT = 5000
_LIMITS = ((30, 2000), (10, 500), (3, 200))  # a list's entries and a text's characters, by attempt


class Unshowable(Exception):
    """Its text is for the admin, and holds nothing of the answer."""


def validate_show(expressions: list[str]) -> None:
    validators.names(expressions)
    for expression in expressions:
        try:
            jmespath.compile(expression)
        except (JMESPathError, RecursionError):
            message = _(
                "“%s” is not a JMESPath expression. Put double quotes around a name that has "
                "accents, spaces or hyphens."
            )
            raise ValidationError(message % expression) from None


def shown(answer: Any, expressions: Sequence[str]) -> str:
    """JSON, or "" if no expression finds anything. Raises Unshowable."""
    if isinstance(answer, list) and not any(e.startswith("[") for e in expressions):
        picked: Any = [found for record in answer if (found := _picked(record, expressions))]
    else:
        picked = _picked(answer, expressions)
    if not picked:
        return ""
    for entries, characters in _LIMITS:
        text = json.dumps(_shortened(picked, entries, characters), ensure_ascii=False)
        if len(text) <= MAX_TEXT:
            return storable(text)
    raise Unshowable(_("What is shown is too long for the agent. List fewer fields."))


def _picked(record: Any, expressions: Sequence[str]) -> dict[str, Any]:
    picked = {}
    for expression in expressions:
        try:
            value = jmespath.search(expression, record)
        except (ValueError, TypeError, ArithmeticError):  # whose messages quote the answer
            raise Unshowable(_("“%s” does not fit this answer.") % expression) from None
        if value not in (None, "", [], {}):
            picked[expression] = value
    return picked


def _shortened(value: Any, entries: int, characters: int) -> Any:
    """Each cut is marked, so that the agent does not take a part for the whole."""
    if isinstance(value, dict):
        return {key: _shortened(item, entries, characters) for key, item in value.items()}
    if isinstance(value, list):
        rest = [f"[mais {len(value) - entries} omitidos]"] if len(value) > entries else []
        return [_shortened(item, entries, characters) for item in value[:entries]] + rest
    if isinstance(value, str) and len(value) > characters:
        return f"{value[:characters]} [trecho omitido]"
    return value
