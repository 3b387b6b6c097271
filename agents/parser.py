"""A model's output, read as one JSON object and the text after it. Pure."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agents.llm.cleaning import UnusableOutput as UnusableOutput
from agents.llm.cleaning import clean
from core.text import storable

FENCE = "```"
MAX_DEPTH = 16

_OBJECT_START = re.compile(r'\{\s*+"')
_BRACE_PAIR = re.compile(r"\{[^{}]*+\}")
# A brace followed by a key, however badly written: what comes next is inside an object.
_OPEN_OBJECT = re.compile(r"""\{\s*+\w++\s*+:|\{[^{}]*["'”]\s*+:""")
_FENCE_LINE = re.compile(r"^[ \t]*+(?:`{3,}+|~{3,}+)[a-z]*+[ \t\r]*+$\n?", re.M | re.I)
_INVISIBLE = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]*+")
_NULL = re.compile(r"\s*+[<(\[]?(?:null|none|undefined)[>)\]]?\s*+", re.I)
_JSON = re.compile(
    r"""
      \{ \s*+ (?: \\*+["'“] | \w++ \s*+ : | \} | \Z )        # the start of an object
    | \[ \s*+ (?: \{ | "[^"\n]*+" \s*+ (?: [,\]] | \Z ) )    # the start of a list
    | "\w++" \s*+ : \s*+                                     # a member that lost its braces
      (?: ["{\[] | (?: -?[\d.]++ | true | false | null ) \s*+ (?: \} | ,\s*+" | ,?\Z ) )
    """,
    re.X,
)

_NO_OBJECT = "A resposta não trouxe o objeto JSON."
_BROKEN = "O objeto JSON está incompleto ou mal formado."
_BAD_CODE = 'O objeto JSON precisa da chave "s", com o número inteiro de um código de ação.'
_LEFTOVER = "Há mais JSON depois do objeto; escreva um único objeto e, depois dele, só texto."


@dataclass(frozen=True)
class AgentReply:
    code: int
    fields: Mapping[str, Any]  # the object without `s`
    text: str


def parse_reply(output: str) -> AgentReply:
    """The action and the text for the customer, which may be empty. Raises UnusableOutput."""
    fields, text = _split(output)
    return AgentReply(_code(fields.pop("s", None)), fields, text)


def parse_object(output: str) -> dict[str, Any]:
    """The one JSON object, without any prose around it. Raises UnusableOutput."""
    return _split(output)[0]


def parse_text(output: str) -> str:
    """An answer that should be prose only. Raises UnusableOutput."""
    text = _without_fences(clean(output), inside_fence=False)
    if contains_json(text):
        raise UnusableOutput("A resposta deveria ser apenas texto.")
    return _unless_void(text)


def contains_json(text: str) -> bool:
    """Whether a reader would see JSON in it, whole or cut short."""
    return _JSON.search(text) is not None


def _split(output: str) -> tuple[dict[str, Any], str]:
    answer = clean(output)
    if not (start := _OBJECT_START.search(answer)):
        raise UnusableOutput(_BROKEN if contains_json(answer) else _NO_OBJECT)
    prose = answer[: start.start()]
    if _OPEN_OBJECT.search(_BRACE_PAIR.sub("", prose)):
        raise UnusableOutput(_BROKEN)
    # Only the first candidate is tried: a later one could be a part of this one.
    try:
        value, end = json.JSONDecoder(strict=False).raw_decode(answer, start.start())
    except (ValueError, RecursionError):
        raise UnusableOutput(_BROKEN) from None
    wrapper = prose[len(prose.rstrip("`*")) :]  # inline code or bold around the object
    text = _without_fences(answer[end:].removeprefix(wrapper), inside_fence=FENCE in prose)
    if contains_json(text) or text.startswith(("}", "]", ",")):
        raise UnusableOutput(_LEFTOVER)
    return _value(value), _unless_void(text)


def _unless_void(text: str) -> str:
    return "" if _INVISIBLE.fullmatch(text) or _NULL.fullmatch(text) else text


def _without_fences(text: str, *, inside_fence: bool) -> str:
    """Paired fences within a line stay: they are WhatsApp's monospace."""
    text = _FENCE_LINE.sub("", text).strip()
    if inside_fence and text.count(FENCE) % 2:
        text = text.removeprefix(FENCE) if text.startswith(FENCE) else text.removesuffix(FENCE)
    return text.strip()


def _value(value: Any, depth: int = 0) -> Any:
    """As any database can store it. A null in quotes is still a null."""
    if depth > MAX_DEPTH or (isinstance(value, float) and not math.isfinite(value)):
        raise UnusableOutput(_BROKEN)
    if isinstance(value, dict):
        return {storable(key): _value(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_value(item, depth + 1) for item in value]
    if isinstance(value, str):
        return None if _NULL.fullmatch(text := clean(value)) else text
    return value


def _code(value: object) -> int:
    written = str(value).strip() if type(value) in (int, str) else ""
    if not re.fullmatch(r"[0-9]{1,6}", written):
        raise UnusableOutput(_BAD_CODE)
    return int(written)
