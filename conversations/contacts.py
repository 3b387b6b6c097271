"""Finding and locking contacts. Every conversation write takes its contact's lock first.

Contacts are locked in the order of their ids. A merge keeps the highest id, so that whoever
follows `merged_into` keeps to that order too.
"""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet

from conversations import addresses
from conversations.models import Contact, ContactId, Number, Session
from core import compiled


def lock_contact(contact_id: int) -> Contact:
    """That contact, or the one that it has been merged into."""
    return _lock_all([contact_id])[0]


def lock_session(session_id: UUID | str) -> Session:
    """The session as it is once its contact is locked."""
    contact = lock_contact(Session.objects.values_list("contact", flat=True).get(pk=session_id))
    session = Session.objects.select_related("number", "operator").get(pk=session_id)
    session.contact = contact
    return session


@compiled.rows
def last_two_sessions(contact_id: int, number_id: int) -> QuerySet[Session]:
    """The active one first, then the last to end. After a merge the first may not be the newest."""
    sessions = Session.objects.filter(contact=contact_id, number=number_id).select_related("number")
    return sessions.order_by(F("closed_at").desc(nulls_first=True), "-created_at")[:2]


def current_session(contact: Contact, number_id: int) -> Session | None:
    if not (sessions := last_two_sessions(contact.pk, number_id)):
        return None
    sessions[0].contact = contact
    return sessions[0]


def identify(ids: Sequence[str], name: str = "") -> Contact:
    """The locked contact that has one of these ids, created if none does. It learns the others."""
    contact = lock_owners(ids)[-1]
    phone, name = addresses.first_phone(ids), name.strip()[:200]
    if (name and not contact.name) or (phone and not contact.phone):
        contact.name, contact.phone = contact.name or name, contact.phone or phone
        contact.save(update_fields=["name", "phone"])
    return contact


def lock_owners(ids: Sequence[str]) -> list[Contact]:
    """Every contact that has one of these ids, or a new one. The last learns the unknown ids."""
    keys = set(map(addresses.matching_key, ids))
    known = dict(pair for key in keys for pair in _key_and_owner(key))
    if known and len(known) == len(keys):
        return _lock_all(known.values())
    try:
        with transaction.atomic():
            owners = _lock_all(known.values()) or [Contact.objects.create()]
            learnt = sorted(keys - known.keys())
            ContactId.objects.bulk_create(ContactId(contact=owners[-1], key=key) for key in learnt)
    except IntegrityError:  # another worker met one of them first; the rollback frees our locks
        return lock_owners(ids)
    return owners


def bot_may_answer(contact: Contact, number: Number) -> bool:
    if contact.never_bot or number.bot == Number.Bot.OFF:
        return False
    if number.bot == Number.Bot.TEST:
        keys = {key for typed in number.test_numbers for key in addresses.typed_keys(typed)}
        return contact.ids.filter(key__in=keys).exists()
    return True


@compiled.rows
def _key_and_owner(key: str) -> QuerySet[ContactId, tuple[str, int]]:
    return ContactId.objects.filter(key=key).values_list("key", "contact")


@compiled.get
def _lock(contact_id: int) -> QuerySet[Contact]:
    return Contact.objects.select_for_update(no_key=True).filter(pk=contact_id)


def _lock_all(contact_ids: Iterable[int]) -> list[Contact]:
    wanted, locked = set(contact_ids), []
    while wanted:
        contact = _lock(min(wanted))
        wanted.remove(contact.pk)
        if contact.merged_into_id:
            wanted.add(contact.merged_into_id)
        else:
            locked.append(contact)
    return locked
