"""Finding and locking contacts. Every conversation write takes its contact's lock first."""

from collections.abc import Sequence
from uuid import UUID

from django.db import IntegrityError, transaction

from conversations import addresses
from conversations.models import Contact, ContactId, Number, Session


def lock_contact(contact_id: int) -> Contact:
    contact = Contact.objects.select_for_update(no_key=True).get(pk=contact_id)
    return lock_contact(contact.merged_into_id) if contact.merged_into_id else contact


def lock_session(session_id: UUID | str) -> Session:
    """The session as it is once its contact is locked."""
    contact = lock_contact(Session.objects.values_list("contact", flat=True).get(pk=session_id))
    session = Session.objects.select_related("number", "operator").get(pk=session_id)
    session.contact = contact
    return session


def identify(ids: Sequence[str], name: str = "") -> Contact:
    """The locked contact that has one of these ids, created if none does. It learns the others."""
    keys = list(dict.fromkeys(map(addresses.matching_key, ids)))
    known = dict(ContactId.objects.filter(key__in=keys).values_list("key", "contact"))
    phone, name = next(filter(None, map(addresses.phone_of, ids)), ""), name.strip()[:200]
    if not known:
        try:
            with transaction.atomic():
                contact = Contact.objects.create(name=name, phone=phone)
                ContactId.objects.bulk_create(ContactId(contact=contact, key=key) for key in keys)
        except IntegrityError:  # another worker met them first
            return identify(ids, name)
        return contact

    contact = lock_contact(next(known[key] for key in keys if key in known))
    learnt = [ContactId(contact=contact, key=key) for key in keys if key not in known]
    ContactId.objects.bulk_create(learnt, ignore_conflicts=True)
    if (name and not contact.name) or (phone and not contact.phone):
        contact.name, contact.phone = contact.name or name, contact.phone or phone
        contact.save(update_fields=["name", "phone"])
    return contact


def bot_may_answer(contact: Contact, number: Number) -> bool:
    if contact.never_bot or number.bot == Number.Bot.OFF:
        return False
    if number.bot == Number.Bot.TEST:
        keys = {key for typed in number.test_numbers for key in addresses.typed_keys(typed)}
        return contact.ids.filter(key__in=keys).exists()
    return True
