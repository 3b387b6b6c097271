"""Starting a conversation with any phone or known customer."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations.customers import consent, phones, recipients
from conversations.customers.contacts import current_session
from conversations.models import Contact, Number, Session
from conversations.templating import approved_templates
from conversations.templating.filling import layout_of
from core.errors import Conflict
from core.models import User
from core.text import storable
from handoff.actions.contact import open_or_join
from handoff.actions.ownership import require_active
from handoff.customers.finding import lock_customer


@transaction.atomic
def start_with_phone(phone: str, *, name: str, instance: str, user: User) -> Session:
    """`name` is for a customer who has none."""
    contact, _is_new = phones.lock_by_phone(phone)
    if not contact.name and (name := storable(name).strip()[:200]):
        contact.name = name
        contact.save(update_fields=["name"])
    return _start(contact, phones.read_phone(phone), instance, user)


@transaction.atomic
def start_with_customer(contact_id: int, *, instance: str, user: User) -> Session:
    contact = lock_customer(contact_id, user)
    return _start(contact, contact.phone, instance, user)


def _start(contact: Contact, phone: str, instance: str, user: User) -> Session:
    """No conversation is opened in which nothing could be sent."""
    require_active(user)
    number = recipients.number_named(instance)
    latest = current_session(contact, number.pk)
    if not (latest and latest.is_active):
        consent.check(contact, consent.Purpose.OUTREACH)
        if phone:  # a merged customer's last conversation may be on a phone that they gave up
            latest = recipients.session_at(phone, contact, number)
        _require_reachable(phone, number, latest)
    return open_or_join(contact, number, latest, user, phone)


def _require_reachable(phone: str, number: Number, latest: Session | None) -> None:
    if not (latest or phone):
        detail = _("This customer's phone is not known, and they never wrote to this number.")
        raise Conflict("no_phone", detail)
    if recipients.needs_template(number, latest, timezone.now()) and all(
        layout_of(template).unavailable for template in approved_templates(number)
    ):
        detail = _(
            "This customer has not written in the last 24 hours, so WhatsApp takes only a "
            "template, and this number has none approved. Tell an administrator."
        )
        raise Conflict("window_closed", detail)
