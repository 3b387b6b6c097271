"""What became of a send, as its response, the provider's reports and the clock tell."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.profile import current_profile
from conversations import outgoing, parking, statements
from conversations.customers import opt_out
from conversations.customers.contacts import lock_contact, lock_contact_of, lock_session
from conversations.models import Message, Number, Transition
from conversations.numbers import health
from conversations.sessions import handoffs
from conversations.sessions.lifecycle import Why
from conversations.sessions.selectors import with_provider_id
from conversations.states import BOT_STATES
from conversations.whatsapp.events import StatusReport
from conversations.whatsapp.timeouts import LONGEST_FILE_SEND, LONGEST_SEND
from core import outbox
from core.errors import ProviderFailure, UnknownOutcome
from core.reasons import HandoffReason
from core.work.ticks import for_each

Status = Message.Status
MARKETING_STOPPED_CODE = "131050"

# A status only moves forward. The provider may fail a message that it had accepted.
_ORDER: list[str] = [
    Status.QUEUED, Status.SENDING, Status.UNKNOWN, Status.SENT, Status.FAILED,
    Status.DELIVERED, Status.READ, Status.CANCELLED,
]  # fmt: skip


def is_progress(before: str, after: str) -> bool:
    return _ORDER.index(after) > _ORDER.index(before)


def lock_message(message_id: int) -> Message:
    """The message as it is once its contact is locked."""
    lock_contact_of(message_id)
    return Message.objects.get(pk=message_id)


def mark_sent(message: Message, provider_id: str) -> None:
    """The provider has accepted it. Usually nothing else has happened since it left."""
    with suppress(IntegrityError), transaction.atomic():  # its echo holds the id: see `_store_id`
        lock_contact(message.contact_id)
        if statements.mark_last_sent(message, provider_id, timezone.now()):
            outgoing.touch_session(message)
            parking.release_after_commit(provider_id)
            return
    with transaction.atomic():
        advance(lock_message(message.pk), Status.SENT, provider_id=provider_id)


def advance(
    message: Message, status: str, *, provider_id: str = "", failure: ProviderFailure | None = None
) -> None:
    """The caller holds the contact's lock."""
    before = message.status
    if provider_id and not message.provider_id:
        status = max(status, _store_id(message, provider_id) or status, key=_ORDER.index)
    if not is_progress(before, status):
        return
    message.status, message.status_at, message.needs_attention = status, timezone.now(), False
    message.error_code, message.error = (failure.code[:64], failure.detail) if failure else ("", "")
    message.save(update_fields=["status", "status_at", "needs_attention", "error_code", "error"])
    if status == Status.FAILED:
        _escalate(message)
    if message.error_code == MARKETING_STOPPED_CODE:  # a later resume still wins
        contact = lock_contact(message.contact_id)
        opt_out.follow_preference(contact, stopped=True, at=message.created_at)
    outgoing.touch_session(message)
    # A failure also stops the later parts, and one of them may have been the head of the queue.
    if status == Status.FAILED or before in (*outgoing.UNFINISHED, Status.UNKNOWN):
        outgoing.start_next(message.contact_id)


def apply_report(number: Number, report: StatusReport) -> Message | None:
    """None if the message is not one of ours."""
    found = statements.stored_message(number.pk, report.provider_id)
    if found is None and report.reference.isdecimal() and len(report.reference) < 19:
        # The report came before the send's own response, or instead of it.
        found = Message.objects.filter(
            pk=int(report.reference), number=number, provider_id__in=["", report.provider_id]
        ).first()
    if found is None or found.author == Message.Author.CUSTOMER:
        return None
    message = lock_message(found.pk)
    health.note_report(number, report, message.created_at)
    advance(message, report.status, provider_id=report.provider_id, failure=report.failure)
    if take_price(message, report):
        message.save(update_fields=["price_category", "charged"])
    return message


def take_price(message: Message, report: StatusReport) -> bool:
    """Statuses repeat the price, in any order. The one given on delivery is what Meta bills."""
    is_final = report.status in (Status.DELIVERED, Status.READ)
    price = (report.price_category, report.charged)
    is_news = report.price_category and price != (message.price_category, message.charged)
    if not is_news or (message.price_category and not is_final):
        return False
    message.price_category, message.charged = price
    return True


def settle_stuck_sends(now: datetime) -> None:
    patience = timedelta(seconds=current_profile().company.unknown_send_seconds)
    abandoned = Message.objects.filter(
        Q(kind__in=Message.WITHOUT_FILE) | Q(status_at__lte=now - LONGEST_FILE_SEND),
        status=Status.SENDING,
        status_at__lte=now - LONGEST_SEND,
    )
    overdue = Message.objects.filter(
        status=Status.UNKNOWN, status_at__lte=now - patience, escalated=False
    )

    @transaction.atomic
    def settle(message_id: int) -> None:
        message = lock_message(message_id)
        if abandoned.filter(pk=message_id).exists():
            detail = _("The send was interrupted, and it may have gone out.")
            advance(message, Status.UNKNOWN, failure=UnknownOutcome("interrupted", detail))
        elif overdue.filter(pk=message_id).exists():
            escalate_if_in_doubt(message)

    for_each((abandoned | overdue).values_list("pk", flat=True), settle)
    _restart_stalled_queues(now)


def _restart_stalled_queues(now: datetime) -> None:
    """A worker that outlived its lease can put a message back after its job has ended."""
    waiting = Message.objects.filter(status=Status.QUEUED, status_at__lte=now - LONGEST_SEND)
    waiting = waiting.exclude(session=None)  # announcements have a line of their own

    @transaction.atomic
    def restart(contact_id: int) -> None:
        outgoing.start_next(lock_contact(contact_id).pk)

    for_each(set(waiting.values_list("contact", flat=True)), restart)


def escalate_if_in_doubt(message: Message) -> None:
    """Stop waiting for news of an unknown send. The caller holds the contact's lock."""
    if message.status == Status.UNKNOWN and not message.escalated:
        _escalate(message)
        outgoing.touch_session(message)
        outgoing.start_next(message.contact_id)


def _store_id(message: Message, provider_id: str) -> str | None:
    """An echo under an id of the customer's that we did not know was stored as someone else's
    message. The send takes its place, and its status is returned."""
    message.provider_id, status = provider_id, None
    try:
        with transaction.atomic():
            message.save(update_fields=["provider_id"])
    except IntegrityError:
        holder = with_provider_id(message.number_id, provider_id).get()
        if holder.author != Message.Author.OPERATOR or holder.operator_id or holder.purpose:
            # Two sends with the same words, and this one's echo was credited to the other.
            Message.objects.filter(pk=holder.pk).update(provider_id="")
        else:
            status = holder.status
            holder.delete()
        message.save(update_fields=["provider_id"])
    parking.release_after_commit(provider_id)
    return status


def _escalate(message: Message) -> None:
    """Put a reply that did not, or may not, arrive in front of a person."""
    message.escalated = True
    if message.purpose in Message.COURTESIES:  # nobody is waiting for it
        message.save(update_fields=["escalated"])
        return
    now = timezone.now()
    session = lock_session(message.session_id) if message.session_id else None
    message.needs_attention = session is None or session.state not in BOT_STATES
    message.save(update_fields=["escalated", "needs_attention"])
    _stop_later_parts(message, now)
    if session is None:
        outbox.emit("message.failed", message_id=message.pk, at=now.isoformat())
    if session and session.state in BOT_STATES:
        outgoing.cancel_bot_messages(session, now)
        why = Why(Transition.Cause.SEND_FAILED, now, note=message.error_code)
        handoffs.hand_off(session, HandoffReason.API_FAILURE, why)
        handoffs.tell_customer(session, now)


def _stop_later_parts(message: Message, now: datetime) -> None:
    for part in outgoing.later_parts(message):
        part.status, part.status_at, part.error_code = Status.FAILED, now, "previous_part"
        part.error = _("It was held back, because the part before it did not go out.")
        part.needs_attention = message.needs_attention
        part.save()
