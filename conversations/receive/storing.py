"""The row for a message that a webhook brought, whichever side wrote it."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from conversations import media
from conversations.models import Contact, Message, Number, Session
from conversations.sessions.selectors import with_provider_id
from conversations.whatsapp.events import Incoming


def store(
    contact: Contact,
    number: Number,
    session: Session | None,
    event: Incoming,
    details: dict[str, Any],
    **fields: str,
) -> Message:
    """`details` add to the event's own. The caller holds the contact's lock."""
    details = {**event.details, **details}
    if offered_by := details.pop("offered_by", None):
        offer = contact.messages.filter(pk=offered_by, number=number, provider_id__gt="").first()
        event = replace(event, refers_to=offer.provider_id) if offer else event
    quotes = event.refers_to and event.kind != Message.Kind.REACTION
    if quotes and (quoted := referred(contact, number, event).first()):
        details["quoted"] = quoted.preview
    message = Message.objects.create(
        contact=contact,
        session=session,
        number=number,
        kind=event.kind,
        text=event.text,
        details=details,
        provider_id=event.provider_id,
        refers_to=event.refers_to[:255],
        **fields,
    )
    if event.media:
        media.expect(message, event.media)
    return message


def referred(contact: Contact, number: Number, event: Incoming) -> QuerySet[Message]:
    """What it quotes or reacts to."""
    return with_provider_id(number.pk, event.refers_to).filter(contact=contact)
