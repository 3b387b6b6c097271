from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from conversations.models import Contact, Message
from conversations.states import State
from handoff.inbox import formats

register = template.Library()
register.filter("whatsapp", formats.whatsapp)
register.filter("unstyled", formats.unstyled)
register.filter("key_label", formats.key_label)
register.filter("phone", formats.phone)

ICONS: dict[str, str] = {
    Message.Kind.AUDIO: "mic",
    Message.Kind.IMAGE: "image",
    Message.Kind.VIDEO: "video",
    Message.Kind.DOCUMENT: "file",
    Message.Kind.STICKER: "smile",
    Message.Kind.REACTION: "smile",
    Message.Kind.LOCATION: "pin",
    Message.Kind.CONTACTS: "user",
    Message.Kind.ORDER: "bag",
    Message.Status.QUEUED: "clock",
    Message.Status.SENDING: "clock",
    Message.Status.SENT: "check",
    Message.Status.DELIVERED: "checks",
    Message.Status.READ: "checks",
    Message.Status.UNKNOWN: "alert",
    Message.Status.FAILED: "alert",
    Message.Status.CANCELLED: "ban",
}
TONES: dict[str, str] = {
    State.HANDOFF_PENDING: "warning",
    State.HUMAN: "success",
    State.CLOSED: "neutral",
    State.OUT_OF_SCOPE: "neutral",
}


@register.filter
def symbol(kind_or_status: str) -> str:
    return ICONS.get(kind_or_status, "info")


@register.filter
def tone(state: str) -> str:
    return TONES.get(state, "info")


@register.filter
def breakable(value: object) -> str:
    """A long e-mail address wraps before its @, not in the middle of a word."""
    first, *rest = str(value).split("@")
    return format_html("{}{}", first, format_html_join("", "<wbr>@{}", zip(rest, strict=True)))


@register.filter
def known_as(contact: Contact) -> str:
    return contact.registered_name or contact.name or formats.phone(contact.phone) or str(contact)


@register.filter
def waited(since: datetime, now: datetime) -> str:
    return formats.duration((now - since).total_seconds())


@register.filter
def day_name(moment: datetime, now: datetime) -> str:
    day, today = timezone.localdate(moment), timezone.localdate(now)
    names = {-1: _("Yesterday"), 0: _("Today"), 1: _("Tomorrow")}
    return names.get((day - today).days) or date_format(day, "SHORT_DATE_FORMAT")


@register.filter
def hour_or_day(moment: datetime, now: datetime) -> str:
    if timezone.localdate(moment) == timezone.localdate(now):
        return f"{timezone.localtime(moment):%H:%M}"
    return day_name(moment, now)
