from datetime import datetime, timedelta
from math import ceil

from django import template

register = template.Library()
NEAR = timedelta(hours=3)


@register.filter
def countdown(closes_at: datetime | None, now: datetime) -> str:
    """Empty unless the window is about to close."""
    if closes_at is None or not now < closes_at <= now + NEAR:
        return ""
    hours, minutes = divmod(ceil((closes_at - now).total_seconds() / 60), 60)
    return f"{hours} h {minutes:02} min" if hours else f"{minutes} min"
