"""WhatsApp's binary values, which each version of Evolution turns into JSON in its own way."""

import base64
from datetime import UTC, datetime
from typing import Any

from core.payloads import dict_at, dig, text_at


def integer_at(value: Any, name: str) -> int:
    """From a number, a string or `{low, high}`; 0 for anything else."""
    low, high = dig(value, name, "low"), dig(value, name, "high")
    try:
        halves = isinstance(low, int) and isinstance(high, int)
        number = (high << 32) + low % 2**32 if halves else int(text_at(value, name))
    except ValueError:
        return 0
    return number if 0 < number < 2**63 else 0


def time_at(value: Any, name: str, per_second: int = 1) -> datetime | None:
    ticks = integer_at(value, name)
    try:
        return datetime.fromtimestamp(ticks / per_second, UTC) if ticks else None
    except (ValueError, OverflowError, OSError):
        return None


def base64_at(value: Any, name: str) -> str:
    """From base64 or `{"0": byte, …}`."""
    if not (octets := dict_at(value, name)):
        return text_at(value, name)
    try:
        return base64.b64encode(bytes(octets[str(at)] for at in range(len(octets)))).decode()
    except (KeyError, TypeError, ValueError):
        return ""
