from datetime import datetime, timedelta

from django import template
from django.utils.translation import gettext as _

from agents import prices
from handoff.claims.wording import VOCABULARIES
from handoff.inbox.formats import duration
from sac.meli.values import moment

register = template.Library()
register.filter("moment", moment)

URGENT = timedelta(hours=24)
STATUS_TONES = {"done": "success", "unknown": "warning", "failed": "danger"}


@register.filter
def worded(name: str, vocabulary: str) -> str:
    """A name that we do not know is shown as Mercado Livre wrote it."""
    return str(VOCABULARIES[vocabulary].get(name, name))


@register.filter
def reais(amount: str) -> str:
    return prices.reais(amount) if amount else ""


@register.filter
def time_left(due_at: datetime, now: datetime) -> str:
    words = _("Due in %(time)s") if due_at > now else _("%(time)s overdue")
    return words % {"time": duration(abs(due_at - now).total_seconds())}


@register.filter
def urgency(due_at: datetime, now: datetime) -> str:
    return "danger" if due_at <= now else "warning" if due_at - now < URGENT else "neutral"


@register.filter
def status_tone(status: str) -> str:
    return STATUS_TONES.get(status, "info")
