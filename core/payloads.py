"""Reading a provider's JSON, in which any value may be missing or of another type."""

from typing import Any

from core.text import storable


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
