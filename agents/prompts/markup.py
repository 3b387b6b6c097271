"""Prompt files, and the tags that set outside text apart as data."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from string import Template

from core.text import storable

MAX_VALUE = 500
MAX_DATA = 6000

# Data holds no angle bracket, nor a look-alike of one, so it cannot open or close a tag.
_NO_TAGS = str.maketrans("<>＜＞﹤﹥", "‹›‹›‹›")


@cache
def _template(name: str) -> Template:
    return Template((files(__package__) / "text" / f"{name}.md").read_text("utf-8").strip())


def render(name: str, /, **values: object) -> str:
    return _template(name).substitute(values)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def clip(text: str, limit: int) -> str:
    """Keeps both ends: a long message tends to open with the subject and end with the request."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]} [trecho omitido] {text[-(limit // 2) :]}"


def inert(text: str, limit: int) -> str:
    return storable(clip(text, limit)).translate(_NO_TAGS)


def quote(tag: str, text: str, limit: int = MAX_VALUE) -> str:
    return f"<{tag}>{inert(text, limit)}</{tag}>"


def data(values: Mapping[str, object]) -> str:
    """Stored values as one line of data, without the empty ones."""
    shown = {
        key: clip(value, MAX_VALUE) if isinstance(value, str) else value
        for key, value in values.items()
        if is_given(value)
    }
    return quote("dados", to_json(shown), MAX_DATA) if shown else "nada"


def is_given(value: object) -> bool:
    return value not in (None, "", [], {})
