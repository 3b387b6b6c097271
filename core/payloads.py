"""Reading a provider's JSON, in which any value may be missing or of another type."""

from typing import Any

from core.text import storable

MAX_DEPTH = 64


def is_too_deep(value: Any) -> bool:
    """Whether lists and objects nest beyond `MAX_DEPTH`, which later steps might not survive."""
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, dict | list)
        ]
        if not level:
            return False
    return True


def dig(value: Any, *path: str | int) -> Any:
    for step in path:
        try:
            value = None if isinstance(value, str) else value[step]
        except (LookupError, TypeError):
            return None
    return value


def text_at(value: Any, *path: str | int) -> str:
    """A string or a number as storable text; anything else as ""."""
    found = dig(value, *path)
    is_scalar = isinstance(found, str | int | float) and not isinstance(found, bool)
    return storable(str(found)) if is_scalar else ""


def list_at(value: Any, *path: str | int) -> list[Any]:
    found = dig(value, *path)
    return found if isinstance(found, list) else []


def dict_at(value: Any, *path: str | int) -> dict[str, Any]:
    found = dig(value, *path)
    return found if isinstance(found, dict) else {}
