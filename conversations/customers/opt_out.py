"""A customer's wish to be left alone. It stops what the company starts, never an answer.

The caller holds the contact's lock.
"""

from datetime import datetime

from conversations import outgoing
from conversations.customers import consent
from conversations.models import Contact, Message
from core import audit, outbox
from core.models import User

ALL, MARKETING = Contact.OptOut.ALL, Contact.OptOut.MARKETING
_BY_STRENGTH = ("", MARKETING, ALL)


def stricter(one: str, other: str) -> str:
    return max(one, other, key=_BY_STRENGTH.index)


def mark(
    contact: Contact, scope: str, now: datetime, *, source: str, actor: User | None = None
) -> bool:
    """False if it changes nothing. `source`: message, agent, operator, api, import, whatsapp."""
    if stricter(scope, contact.opted_out) == contact.opted_out:
        return False
    _set(contact, scope, now)
    _cancel_what_is_refused(contact)
    audit.record(
        "CONTACT_OPTED_OUT", actor=actor, external_id=contact.pk, scope=scope, source=source
    )
    outbox.emit("contact.opted_out", contact_id=contact.pk)
    return True


def lift(contact: Contact, now: datetime, *, source: str, actor: User | None = None) -> bool:
    """False if there was none. Under `all`, a stop made in WhatsApp's own settings remains."""
    if not (scope := contact.opted_out):
        return False
    contact.marketing_stopped &= scope == ALL
    _set(contact, MARKETING if contact.marketing_stopped else "", now)
    audit.record(
        "CONTACT_OPT_OUT_LIFTED", actor=actor, external_id=contact.pk, scope=scope, source=source
    )
    return True


def follow_preference(contact: Contact, *, stopped: bool, at: datetime) -> None:
    """The choice made in WhatsApp's own settings: the latest wins, and a stop wins a tie."""
    last = contact.marketing_chosen_at
    if last and (at < last or (at == last and not stopped)):
        return
    contact.marketing_stopped, contact.marketing_chosen_at = stopped, at
    contact.save(update_fields=["marketing_stopped", "marketing_chosen_at"])
    if stopped:
        mark(contact, MARKETING, at, source="whatsapp")
    elif contact.opted_out == MARKETING:
        lift(contact, at, source="whatsapp")


def carry_over(gone: Contact, kept: Contact) -> None:
    """In a merge, once the messages have moved: the stronger wish stays, with its date."""
    chosen = [contact for contact in (gone, kept) if contact.marketing_chosen_at]
    if chosen:
        latest = max(chosen, key=lambda each: (each.marketing_chosen_at, each.marketing_stopped))
        kept.marketing_stopped = latest.marketing_stopped
        kept.marketing_chosen_at = latest.marketing_chosen_at
    stronger = max(kept, gone, key=lambda contact: _BY_STRENGTH.index(contact.opted_out))
    kept.opted_out, kept.opted_out_at = stronger.opted_out, stronger.opted_out_at
    _cancel_what_is_refused(kept)


def _set(contact: Contact, scope: str, now: datetime) -> None:
    contact.opted_out, contact.opted_out_at = scope, now if scope else None
    contact.save(update_fields=["opted_out", "opted_out_at", "marketing_stopped"])
    outgoing.touch_sessions_of(contact.pk)


def _cancel_what_is_refused(contact: Contact) -> None:
    refused = contact.messages.filter(
        status=Message.Status.QUEUED, purpose__in=consent.refused_purposes(contact)
    )
    outgoing.withdraw(contact.pk, refused, *consent.reason())
