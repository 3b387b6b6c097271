"""Finding and locking contacts. Every conversation write takes its contact's lock first.

Contacts are locked in the order of their ids. A merge keeps the highest id, so that whoever
follows `merged_into` keeps to that order too.
"""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db import IntegrityError, transaction

from conversations import addresses, statements
from conversations.models import Contact, ContactId, Message, Number, Session


def lock_contact(contact_id: int) -> Contact:
    """That contact, or the one that it has been merged into."""
    return _lock_all([contact_id])[0]


def lock_contact_of(message_id: int) -> Contact:
    if not (contact := statements.lock_contact_of(message_id)):
        raise Message.DoesNotExist(f"Message {message_id} is gone.")
    return _after_merges(contact)


def lock_session(session_id: UUID | str) -> Session:
    """The session as it is once its contact is locked."""
    contact = lock_contact(Session.objects.values_list("contact", flat=True).get(pk=session_id))
    session = Session.objects.select_related("number", "operator").get(pk=session_id)
    session.contact = contact
    return session


def current_session(contact: Contact, number_id: int) -> Session | None:
    """The active one, else the last to end."""
    if session := statements.current_session(contact.pk, number_id):
        session.contact = contact
    return session


def identify(ids: Sequence[str], name: str = "") -> Contact:
    """The locked contact that has one of these ids, created if none does. It learns the others."""
    return introduce(lock_owners(ids)[-1], ids, name)


def introduce(contact: Contact, ids: Sequence[str], name: str) -> Contact:
    """Give the locked contact the name and the phone that it lacks."""
    phone, name = addresses.first_phone(ids), name.strip()[:200]
    if (name and not contact.name) or (phone and not contact.phone):
        contact.name, contact.phone = contact.name or name, contact.phone or phone
        contact.save(update_fields=["name", "phone"])
    return contact


def lock_owners(ids: Sequence[str]) -> list[Contact]:
    """Every contact that has one of these ids, or a new one. The last learns the unknown ids."""
    keys = set(map(addresses.matching_key, ids))
    if owner := statements.lock_owner_of_all(keys):  # nearly always
        return [_after_merges(owner)]
    known = dict(ContactId.objects.filter(key__in=keys).values_list("key", "contact"))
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


def _after_merges(locked: Contact) -> Contact:
    return lock_contact(locked.merged_into_id) if locked.merged_into_id else locked


def _lock_all(contact_ids: Iterable[int]) -> list[Contact]:
    wanted, locked = set(contact_ids), []
    while wanted:
        if not (contact := statements.lock_contact(min(wanted))):
            raise Contact.DoesNotExist(f"Contact {min(wanted)} is gone.")
        wanted.remove(contact.pk)
        if contact.merged_into_id:
            wanted.add(contact.merged_into_id)
        else:
            locked.append(contact)
    return locked
