"""Mercado Livre's ids, dates and prices, which come in several spellings."""

import re
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal, InvalidOperation

from core.payloads import text_at

_USUAL_ZONE = timezone(timedelta(hours=-4))


def numeric_id(value: object) -> str:
    """An id that is safe in a path, from a number or a string; otherwise ""."""
    text = text_at(value)
    return text if re.fullmatch(r"[0-9]{1,32}", text) else ""


def moment(value: object) -> datetime | None:
    """A date without a zone is taken to be in the one that the API usually writes."""
    if not isinstance(value, str):
        return None
    try:
        parsed = datetime.fromisoformat(value)
        return parsed.replace(tzinfo=parsed.tzinfo or _USUAL_ZONE).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def iso_date(value: object) -> str:
    parsed = moment(value)
    return parsed.isoformat() if parsed else ""


def money(value: object) -> str:
    """Such as "199.90"; "" for what is not an amount."""
    try:
        amount = Decimal(text_at(value)).quantize(Decimal("0.01"))
    except InvalidOperation:
        return ""
    return str(amount) if amount.is_finite() else ""
