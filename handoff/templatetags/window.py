from datetime import datetime

from django import template

from handoff import ranking
from handoff.inbox import formats

register = template.Library()


@register.filter
def countdown(closes_at: datetime | None, now: datetime) -> str:
    """Empty unless the window is about to close. It reads the same as the list's badge."""
    if closes_at is None or not now < closes_at <= now + ranking.CLOSING:
        return ""
    return formats.duration((closes_at - now).total_seconds())
