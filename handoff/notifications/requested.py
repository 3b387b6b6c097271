"""The notifications that a webhook gets only if its `types` ask for them."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework.fields import DateTimeField

from conversations.models import Contact, Message, Session
from handoff.api.serializers import AddressedMessageSerializer
from handoff.models import WebhookEndpoint
from handoff.notifications.events import Event, Notice
from handoff.notifications.subjects import about_contact, about_session, link_to

MESSAGE_RECEIVED = "message.received"
MESSAGE_FAILED = "message.failed"
ANNOUNCEMENTS_FAILED = "announcements.failed"  # by e-mail only
SESSION_TAKEN = "session.taken"
SESSION_TRANSFERRED = "session.transferred"
SESSION_CONFIRMED = "session.confirmed"
SESSION_RATED = "session.rated"
CONTACT_OPTED_OUT = "contact.opted_out"


@lru_cache(maxsize=1)
def wanted_types(revision: str) -> frozenset[str]:
    """Saving a webhook changes the company's revision, so this is read once for each."""
    lists = WebhookEndpoint.objects.filter(active=True).values_list("types", flat=True)
    return frozenset(name for types in lists for name in types)


def _message_received(event: Event) -> Notice | None:
    if not (message := Message.objects.filter(pk=int(event.subject)).first()):
        return None
    session = message.session
    link = link_to(session) if session else _link("inbox:index")
    data = AddressedMessageSerializer(message).data
    notice = about_contact(message.contact, _("%(customer)s wrote"), link, data)
    return replace(notice, department_id=(session or message.number).department_id)


def _message_failed(event: Event) -> Notice | None:
    troubled = Message.objects.filter(status__in=(Message.Status.FAILED, Message.Status.UNKNOWN))
    if not (message := troubled.filter(pk=int(event.subject)).first()):
        return None  # it has turned out to have arrived
    line = _("A message to %(customer)s, sent by another program, may not have arrived")
    data = AddressedMessageSerializer(message).data
    notice = about_contact(message.contact, line, _link("inbox:undelivered"), data)
    return replace(notice, department_id=message.number.department_id)


def _announcements_failed(event: Event) -> Notice:
    headline = _("Messages sent by another program did not arrive")
    return Notice(headline, _link("inbox:undelivered"), {})


def _contact_opted_out(event: Event) -> Notice | None:
    if not (contact := Contact.objects.filter(pk=int(event.subject)).first()):
        return None
    if not (contact := contact.merged_into or contact).opted_out_at:
        return None  # lifted since
    data = {
        "id": contact.pk,
        "phone": contact.phone or None,
        "name": contact.name or None,
        "contact_external_id": contact.external_id or None,  # personal: it may be a CPF
        "opted_out": contact.opted_out,
        "opted_out_at": DateTimeField().to_representation(contact.opted_out_at),
    }
    latest = contact.sessions.order_by("created_at").last()
    link = link_to(latest) if latest else _link("inbox:index")
    notice = about_contact(contact, _("%(customer)s asked for no more messages"), link, data)
    return replace(notice, department_id=latest.department_id if latest else None)


def _session_changed(event: Event) -> Notice | None:
    if not (session := Session.objects.filter(pk=event.subject).first()):
        return None
    lines = {
        SESSION_TAKEN: _("The conversation with %(customer)s was taken"),
        SESSION_TRANSFERRED: _("The conversation with %(customer)s was transferred"),
        SESSION_CONFIRMED: _("%(customer)s confirmed a request"),
        SESSION_RATED: _("%(customer)s rated the service"),
    }
    return about_session(session, lines[event.type])


def _link(route: str) -> str:
    return settings.PUBLIC_URL + reverse(route)


DESCRIBE: dict[str, Callable[[Event], Notice | None]] = {
    MESSAGE_RECEIVED: _message_received,
    MESSAGE_FAILED: _message_failed,
    ANNOUNCEMENTS_FAILED: _announcements_failed,
    CONTACT_OPTED_OUT: _contact_opted_out,
    SESSION_TAKEN: _session_changed,
    SESSION_TRANSFERRED: _session_changed,
    SESSION_CONFIRMED: _session_changed,
    SESSION_RATED: _session_changed,
}
