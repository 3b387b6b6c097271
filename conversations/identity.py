"""One person under several ids. Call these in a transaction that holds no contact's lock yet."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from agents.models import Trace
from agents.profile import current_profile
from conversations import addresses, contacts, joining, outgoing, turn_queue
from conversations.models import Contact, Message, Number, WebhookItem
from conversations.selectors import stored_message
from conversations.whatsapp.events import IdChange
from core import audit


def recognise(ids: Sequence[str], now: datetime) -> Contact:
    """The locked contact behind ids that a provider gave together, merging any that share them."""
    *others, contact = contacts.lock_owners(ids)
    for other in others:
        _merge(other, contact, now)
    return contact


def change_ids(number: Number, change: IdChange, now: datetime) -> Message:
    """The old ids stay, so that a late message and a search still find the contact."""
    contact = recognise([*change.new_ids, *change.old_ids], now)
    if repeat := stored_message(number.pk, change.provider_id):
        return repeat
    if change.new_ids:
        contact.sessions.filter(number=number).update(reply_to=change.new_ids[0], updated_at=now)
    if phone := addresses.first_phone(change.new_ids):
        _change_phone(contact, phone, change.old_ids, now)
        text = _("The customer's number changed to +%(phone)s.") % {"phone": phone}
    else:
        text = _("The customer's WhatsApp id changed.")
    return Message.objects.create(
        contact=contact,
        session=contacts.current_session(contact, number.pk),
        number=number,
        author=Message.Author.CUSTOMER,
        kind=Message.Kind.SYSTEM,
        text=text,
        provider_id=change.provider_id,
        status=Message.Status.RECEIVED,
        handled_by=Message.Handler.NO_REPLY_DUE,
    )


def _change_phone(contact: Contact, phone: str, old_ids: Sequence[str], now: datetime) -> None:
    """The company's other numbers must stop writing to the old one too."""
    old = {addresses.matching_key(old_id) for old_id in old_ids if addresses.phone_of(old_id)}
    for session_id, reply_to in contact.sessions.values_list("pk", "reply_to"):
        if addresses.matching_key(reply_to) in old:
            contact.sessions.filter(pk=session_id).update(reply_to=phone, updated_at=now)
    contact.phone = phone
    contact.save(update_fields=["phone"])


def _merge(gone: Contact, kept: Contact, now: datetime) -> None:
    joining.join_sessions(gone, kept, now)
    gone.ids.update(contact=kept)
    gone.sessions.update(contact=kept)
    gone.messages.update(contact=kept)
    WebhookItem.objects.filter(contact=gone).update(contact=kept)
    Trace.objects.filter(contact_id=gone.pk).update(contact_id=kept.pk)
    kept.sessions.update(updated_at=now)

    kept.name, kept.phone = gone.name or kept.name, kept.phone or gone.phone
    kept.never_bot = kept.never_bot or gone.never_bot
    kept.created_at = min(kept.created_at, gone.created_at)
    kept.recent_turns = sorted([*kept.recent_turns, *gone.recent_turns])
    # The row stays, with nothing personal in it, for whoever read its id before the merge.
    gone.merged_into, gone.name, gone.phone = kept, "", ""
    for contact in (gone, kept):
        _drop_turn(contact)
        contact.save()

    if kept.messages.filter(handled_by=Message.Handler.PENDING).exists():
        turn_queue.schedule(kept, now, current_profile().company.burst_seconds)
    outgoing.start_next(kept.pk)
    audit.record("CONTACTS_MERGED", actor=None, external_id=kept.pk, merged_contact_id=gone.pk)


def _drop_turn(contact: Contact) -> None:
    """A running turn saw half of the story. Without its lease, it cannot commit."""
    contact.lease_token, contact.lease_until = None, None
    contact.turn_due_at, contact.burst_started_at = None, None
    contact.turn_attempts, contact.turn_restarts = 0, 0
