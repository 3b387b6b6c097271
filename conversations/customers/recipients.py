"""Writing to someone who may never have written: from which number, to where, and what."""

from datetime import datetime

from django.utils.translation import gettext as _

from conversations import addresses
from conversations.customers import contacts
from conversations.models import Contact, Number, Session
from conversations.sessions.selectors import current_phone, window_is_closed
from conversations.whatsapp import ADAPTERS
from core.errors import Conflict, Invalid


def number_named(instance: str) -> Number:
    if not (number := Number.objects.filter(instance=instance).first()):
        detail = _("There is no WhatsApp number called “%(name)s”.") % {"name": instance}
        raise Invalid("unknown_instance", detail)
    if not number.active:
        raise Conflict("number_inactive", _("This WhatsApp number is deactivated."))
    return number


def session_at(phone: str, contact: Contact, number: Number) -> Session | None:
    """Their last session on that number, unless it was held on another of their phones."""
    latest = contacts.current_session(contact, number.pk)
    if latest and addresses.matching_key(current_phone(latest)) == addresses.matching_key(phone):
        return latest
    return None


def needs_template(number: Number, latest: Session | None, now: datetime) -> bool:
    if latest:
        return window_is_closed(latest, now)
    adapter = ADAPTERS.get(number.provider)
    return adapter is not None and adapter.window is not None
