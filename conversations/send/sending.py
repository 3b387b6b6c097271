"""Sends one queued message, at most once. Only a send that provably did not happen is retried."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import outgoing, statements
from conversations.courtesies.queueing import drop_if_overtaken
from conversations.customers import consent
from conversations.customers.contacts import lock_contact_of
from conversations.models import Message, Number, Session, Transition
from conversations.numbers import health
from conversations.send import delivery, pacing
from conversations.sessions.selectors import quoted_by, window_is_closed
from conversations.whatsapp import ADAPTERS
from conversations.whatsapp.adapter import File, Outgoing, Quoted
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome

logger = logging.getLogger(__name__)

Status = Message.Status
RETRY_FOR = timedelta(minutes=5)


def send(*, message_id: int) -> None:
    if not (begun := _begin(message_id)):
        return
    message, session = begun
    closed = window_is_closed(session, timezone.now())
    carry_out(message, session.number, to=session.reply_to, window_closed=closed)


def carry_out(message: Message, number: Number, *, to: str, window_closed: bool) -> None:
    """Call the provider for a send that has begun, and record what came of it."""
    try:
        provider_id = _transmit(message, number, to, window_closed)
    except TemporaryFailure as failure:
        refusals = _put_back(message.pk, failure)
        health.note_failure(number, failure, times=refusals)
        if refusals:
            raise
    except ProviderFailure as failure:
        with transaction.atomic():
            outcome = Status.UNKNOWN if isinstance(failure, UnknownOutcome) else Status.FAILED
            delivery.advance(delivery.lock_message(message.pk), outcome, failure=failure)
        health.note_failure(number, failure)
    else:
        delivery.mark_sent(message, provider_id)
        health.note_success(number)


def give_up(failure: ProviderFailure, *, message_id: int) -> None:
    message = delivery.lock_message(message_id)
    if message.status == Status.QUEUED:
        delivery.advance(message, Status.FAILED, failure=failure)


@transaction.atomic
def _begin(message_id: int) -> tuple[Message, Session] | None:
    """The send begins when this commits. A takeover that came first has cancelled it."""
    contact = lock_contact_of(message_id)
    if not (head := outgoing.next_to_leave(contact.pk)) or head[0].pk != message_id:
        return None
    message, session = head
    if not consent.allows(contact, message.purpose):
        alike = contact.messages.filter(status=Status.QUEUED, purpose=message.purpose)
        outgoing.withdraw(contact.pk, alike, *consent.reason())
        return None
    now, booked = timezone.now(), session.sends_booked_until
    if drop_if_overtaken(message, session, now):
        return None
    if wait := pacing.seconds_to_wait(booked, now):
        detail = _("WhatsApp is limiting how fast this number sends.")
        raise TemporaryFailure("paced", detail, wait=wait)
    statements.mark_sending(message, session, pacing.book(booked, now), now)
    return message, session


def _transmit(message: Message, number: Number, to: str, window_closed: bool) -> str:
    if not number.active or number.provider not in ADAPTERS:
        raise PermanentFailure("number_inactive", _("This WhatsApp number is deactivated."))
    template = message.details.get("template")
    if window_closed and not template:
        raise PermanentFailure("window_closed", _("WhatsApp's 24-hour window has closed."))
    envelope = Outgoing(
        to=to,
        text=message.text,
        reference=str(message.pk),
        kind=message.kind,
        file=None if message.kind in Message.WITHOUT_FILE else _read_file(message),
        template=template,
        options=message.options,
        quoted=_quoted(message),
    )
    return ADAPTERS[number.provider].send(number, envelope)


def _quoted(message: Message) -> Quoted | None:
    if not (original := quoted_by(message)):
        return None
    # The customer may see these words, and a transcript is not what they wrote.
    text = "" if original.kind == Message.Kind.AUDIO else original.text
    return Quoted(original.provider_id, text or original.get_kind_display())


def _read_file(message: Message) -> File:
    attachment = message.attachment
    try:
        with attachment.file.open("rb") as stored:
            return File(stored.read(), attachment.mime_type, attachment.name)
    except FileNotFoundError as error:
        raise PermanentFailure("file_missing", _("The file is no longer stored.")) from error
    except Exception as error:  # each storage has errors of its own, and nothing has left yet
        logger.warning("Could not read attachment %s: %s", attachment.pk, type(error).__name__)
        raise TemporaryFailure("storage", _("The file could not be read.")) from error


@transaction.atomic
def _put_back(message_id: int, failure: TemporaryFailure) -> int:
    """How many times it has been refused for this cause, or 0 if it must not be tried again."""
    message = delivery.lock_message(message_id)
    if message.status != Status.SENDING:
        return 0
    if message.author == Message.Author.BOT and _taken_over_since(message):
        _set_status(message, Status.CANCELLED)
        outgoing.start_next(message.contact_id)
        return 0
    refusals: dict[str, int] = message.details.setdefault("refusals", {})
    earlier = refusals.get(failure.code, 0)
    refusals[failure.code] = earlier + 1
    if failure.code == pacing.PAIR_LIMIT_CODE:
        failure.wait = max(failure.wait, pacing.seconds_after_refusal(earlier))
    message.error_code, message.error = failure.code[:64], failure.detail
    message.save(update_fields=["details", "error_code", "error"])
    _set_status(message, Status.QUEUED)
    if not message.session_id:  # replies do not wait for an announcement's retry
        outgoing.start_next(message.contact_id)
    return earlier + 1


def _taken_over_since(message: Message) -> bool:
    sessions = Session.objects.filter(contact=message.contact_id, number=message.number_id)
    since = message.created_at
    forced = Q(transitions__cause=Transition.Cause.FORCE_CLOSE, transitions__at__gte=since)
    return sessions.filter(Q(taken_at__gte=since) | Q(phone_spoke_at__gte=since) | forced).exists()


def _set_status(message: Message, status: Message.Status) -> None:
    message.status, message.status_at = status, timezone.now()
    message.save(update_fields=["status", "status_at"])
    outgoing.touch_session(message)
