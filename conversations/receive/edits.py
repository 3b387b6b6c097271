"""Edits and deletions of stored messages. Call them in a transaction."""

from datetime import datetime

from conversations import turn_queue
from conversations.customers.contacts import lock_contact
from conversations.models import Contact, Message, Number
from conversations.receive import inbound
from conversations.sessions.selectors import with_provider_id
from conversations.whatsapp.events import Deletion, Edit
from core.work import leases

Handler = Message.Handler
KEPT_VERSIONS = 10


def apply_edit(number: Number, edit: Edit, now: datetime) -> Message | None:
    """None if its message is not stored."""
    message = _locked(number, edit.target)
    if message is None or message.deleted_at or _is_stale(edit, message):
        return message
    if edit.text == message.text and not message.details.get("edit_unreadable"):
        if message.edited_at and edit.sent_at:  # so that an edit from in between is known as late
            message.edited_at = edit.sent_at
            message.save(update_fields=["edited_at"])
        return message

    old_preview, message.edited_at = message.preview, edit.sent_at or now
    is_news = edit.text not in (None, message.text)
    message.details.pop("edit_unreadable", None)
    if edit.text is None:
        message.details["edit_unreadable"] = True
    elif is_news:
        earlier = [*message.details.get("earlier_texts", ()), message.text]
        message.details["earlier_texts"] = earlier[:1] + earlier[1:][1 - KEPT_VERSIONS :]
        message.text = edit.text
    message.save(update_fields=["text", "details", "edited_at"])
    _spread(message, old_preview, now)
    if is_news and message.author == Message.Author.CUSTOMER:
        inbound.reconsider(message, now)
    return message


def apply_deletion(number: Number, deletion: Deletion, now: datetime) -> Message | None:
    """None if its message is not stored. People still see what it said; agents do not."""
    message = _locked(number, deletion.target)
    if message is None or message.deleted_at:
        return message
    old_preview, message.deleted_at = message.preview, now
    message.save(update_fields=["deleted_at"])
    _spread(message, old_preview, now)
    if message.handled_by == Handler.PENDING:
        message.handled_by = Handler.NO_REPLY_DUE
        message.save(update_fields=["handled_by"])
    return message


def _locked(number: Number, provider_id: str) -> Message | None:
    found = with_provider_id(number.pk, provider_id)
    if (contact_id := found.values_list("contact", flat=True).first()) is None:
        return None
    contact = lock_contact(contact_id)
    if message := found.select_related("session").first():
        message.contact, message.number = contact, number
    return message


def _is_stale(edit: Edit, message: Message) -> bool:
    if message.edited_at is None:
        return False
    if edit.sent_at and edit.sent_at != message.edited_at:
        return edit.sent_at < message.edited_at
    # The time does not tell, so a version that an edit has already brought is a repeat.
    return edit.text is None or edit.text in message.details.get("earlier_texts", [])[1:]


def _spread(message: Message, old_preview: str, now: datetime) -> None:
    """To whatever holds the old text: quotes, the list's preview, a turn under way."""
    replies = Message.objects.filter(contact=message.contact_id, refers_to=message.provider_id)
    for reply in replies.filter(details__has_key="quoted"):
        reply.details["quoted"] = message.preview
        reply.save(update_fields=["details"])
    if session := message.session:
        if session.preview == old_preview:
            session.preview = message.preview
        session.save(update_fields=["preview", "updated_at"])
    if message.handled_by == Handler.PENDING:
        _restart_turn(message.contact, now)


def _restart_turn(contact: Contact, now: datetime) -> None:
    """A turn that has lost its lease commits nothing."""
    if contact.lease_token:
        Contact.objects.filter(pk=contact.pk).update(**leases.RELEASED, turn_attempts=0)
        turn_queue.schedule(contact, now, burst_seconds=0)
