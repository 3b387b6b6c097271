"""When a contact's next turn is due. The contact's row is the queue."""

from datetime import datetime, timedelta
from uuid import UUID

from conversations import statements
from conversations.models import Contact, Message
from core.work import broker, leases
from core.work.lanes import Lane

LONGEST_BURST = 4  # times `burst_seconds`
SWEEP_LIMIT = 1000


def schedule(contact: Contact, now: datetime, burst_seconds: float) -> None:
    """Answer once the customer pauses. The caller holds the contact's lock."""
    quiet = timedelta(seconds=burst_seconds)
    contact.burst_started_at = contact.burst_started_at or now
    contact.turn_due_at = min(now + quiet, contact.burst_started_at + LONGEST_BURST * quiet)
    statements.save_due_turn(contact)
    wake(contact.pk, (contact.turn_due_at - now).total_seconds())


def resume(contact: Contact, now: datetime, burst_seconds: float) -> None:
    """Stop waiting for a transcript, but not for a pause. The caller holds the contact's lock."""
    last = contact.messages.filter(handled_by=Message.Handler.PENDING).last()
    if last and contact.turn_due_at:
        paused_at = last.created_at + timedelta(seconds=burst_seconds)
        contact.turn_due_at = min(contact.turn_due_at, paused_at)
        contact.save(update_fields=["turn_due_at"])
        wake(contact.pk, (contact.turn_due_at - now).total_seconds())


def wake(contact_id: int, delay: float = 0) -> None:
    broker.wake("conversations.turn", Lane.MODEL, delay=max(delay, 0), contact_id=contact_id)


def claim(contact_id: int, now: datetime) -> UUID | None:
    due = "turn_due_at <= %s"
    return leases.claim_due(Contact, contact_id, now, due=due, counter="turn_attempts")


def requeue_missed_turns(now: datetime) -> None:
    due = Contact.objects.filter(leases.is_free_by_next_tick(now), turn_due_at__lte=now)
    oldest_first = due.order_by("turn_due_at").values_list("pk", "lease_until")
    for contact_id, lease_until in oldest_first[:SWEEP_LIMIT]:
        wake(contact_id, leases.seconds_left(lease_until, now))
