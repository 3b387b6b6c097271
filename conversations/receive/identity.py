"""One person under several ids. Only `merge` expects its caller to hold a contact's lock."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from django.utils.translation import gettext as _

from agents.profile import current_profile
from conversations import addresses, outgoing, turn_queue
from conversations.customers import contacts, opt_out, records
from conversations.models import Contact, Message, Number
from conversations.receive import session_merge
from conversations.statements import stored_message
from conversations.whatsapp.events import IdChange
from core import audit, personal
from core.models import User


def recognise(ids: Sequence[str], now: datetime) -> Contact:
    """The locked contact behind ids that a provider gave together, merging any that share them."""
    *others, contact = contacts.lock_owners(ids)
    for other in others:
        merge(other, contact, now)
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


def merge(
    gone: Contact,
    kept: Contact,
    now: datetime,
    *,
    main: Contact | None = None,
    actor: User | None = None,
) -> None:
    """Both are locked, and `kept` has the higher id. Where they differ, `main`'s values stay."""
    record = _joined_record(gone, kept, main)
    session_merge.join_sessions(gone, kept, now)
    for part in personal.PARTS.values():
        part.move(gone.pk, kept.pk)
    kept.sessions.update(updated_at=now)

    for name, value in vars(record).items():
        setattr(kept, name, value)
    kept.is_described = kept.is_described or gone.is_described or actor is not None
    kept.never_bot = kept.never_bot or gone.never_bot
    opt_out.carry_over(gone, kept)
    kept.created_at = min(kept.created_at, gone.created_at)
    kept.recent_turns = sorted([*kept.recent_turns, *gone.recent_turns])
    # The row stays, with nothing personal in it, for whoever read its id before the merge.
    gone.merged_into, gone.name, gone.phone = kept, "", ""
    gone.fields, gone.owner, gone.external_id, gone.name_is_given = {}, None, "", False
    for contact in (gone, kept):
        _drop_turn(contact)
        contact.save()

    if kept.messages.filter(handled_by=Message.Handler.PENDING).exists():
        turn_queue.schedule(kept, now, current_profile().company.burst_seconds)
    outgoing.start_next(kept.pk)
    audit.record("CONTACTS_MERGED", actor=actor, external_id=kept.pk, merged_contact_id=gone.pk)


def _joined_record(older: Contact, newer: Contact, main: Contact | None) -> records.Record:
    """With nobody to choose, what the company wrote wins, and then the later registration."""
    if main:
        return records.joined(main, newer if main == older else older)
    by_age = records.joined(older, newer)
    first, second = sorted((newer, older), key=lambda contact: not contact.is_described)
    phone = newer.phone or older.phone
    return replace(by_age, phone=phone, fields=second.fields | first.fields)


def _drop_turn(contact: Contact) -> None:
    """A running turn saw half of the story. Without its lease, it cannot commit."""
    contact.lease_token, contact.lease_until = None, None
    contact.turn_due_at, contact.burst_started_at = None, None
    contact.turn_attempts, contact.turn_restarts = 0, 0
