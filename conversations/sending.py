"""Sends one queued message, at most once. Only a send that provably did not happen is retried."""

import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import delivery, health, outgoing, pacing
from conversations.contacts import last_two_sessions
from conversations.models import Message, Session, Transition
from conversations.selectors import window_is_closed
from conversations.whatsapp import ADAPTERS
from conversations.whatsapp.adapter import File, Outgoing
from core import compiled
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome

logger = logging.getLogger(__name__)

Status = Message.Status
RETRY_FOR = timedelta(minutes=5)


def send(*, message_id: int) -> None:
    if not (begun := _begin(message_id)):
        return
    message, session = begun
    try:
        provider_id = _transmit(message, session)
    except TemporaryFailure as failure:
        try_again = _put_back(message_id, failure)
        health.note_failure(session.number, failure)
        if try_again:
            raise
    except ProviderFailure as failure:
        with transaction.atomic():
            outcome = Status.UNKNOWN if isinstance(failure, UnknownOutcome) else Status.FAILED
            delivery.advance(delivery.relock(message), outcome, failure=failure)
        health.note_failure(session.number, failure)
    else:
        with transaction.atomic():
            delivery.advance(delivery.relock(message), Status.SENT, provider_id=provider_id)
        health.note_success(session.number)


def give_up(failure: ProviderFailure, *, message_id: int) -> None:
    message = delivery.lock_message(message_id)
    if message.status == Status.QUEUED:
        delivery.advance(message, Status.FAILED, failure=failure)


@transaction.atomic
def _begin(message_id: int) -> tuple[Message, Session] | None:
    """The send begins when this commits. A takeover that came first has cancelled it."""
    contact = delivery.lock_contact_of(message_id)
    message = outgoing.next_to_leave(contact.pk)
    if message is None or message.pk != message_id:
        return None
    # The current session knows the id that the provider last gave, and the window.
    recent = last_two_sessions(contact.pk, message.number_id)
    session, now = recent[0], timezone.now()
    booked = max((s.sends_booked_until for s in recent if s.sends_booked_until), default=None)
    if wait := pacing.seconds_to_wait(booked, now):
        detail = _("WhatsApp is limiting how fast this number sends.")
        raise TemporaryFailure("paced", detail, wait=wait)
    message.status, message.status_at = Status.SENDING, now
    compiled.save(message, "status", "status_at")
    _book(session.pk, message.session_id, now, pacing.book(booked, now))
    return message, session


@compiled.update
def _book(current: UUID, own: UUID | None, now: datetime, until: datetime) -> compiled.Update:
    sessions = Session.objects.filter(pk__in=[current, own])
    return sessions, {"updated_at": now, "sends_booked_until": until}


def _transmit(message: Message, session: Session) -> str:
    number = session.number
    if not number.active or number.provider not in ADAPTERS:
        raise PermanentFailure("number_inactive", _("This WhatsApp number is deactivated."))
    template = message.details.get("template")
    if not template and window_is_closed(session, timezone.now()):
        raise PermanentFailure("window_closed", _("WhatsApp's 24-hour window has closed."))
    envelope = Outgoing(
        to=session.reply_to,
        text=message.text,
        reference=str(message.pk),
        kind=message.kind,
        file=None if template or message.kind == Message.Kind.TEXT else _read_file(message),
        template=template,
    )
    return ADAPTERS[number.provider].send(number, envelope)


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
def _put_back(message_id: int, failure: TemporaryFailure) -> bool:
    """False if it must not be tried again."""
    message = delivery.lock_message(message_id)
    if message.status != Status.SENDING:
        return False
    if message.author == Message.Author.BOT and _taken_over_since(message):
        _set_status(message, Status.CANCELLED)
        outgoing.start_next(message.contact_id)
        return False
    if failure.code == pacing.PAIR_LIMIT_CODE:
        refusals = message.details.get("pair_refusals", 0)
        failure.wait = max(failure.wait, pacing.seconds_after_refusal(refusals))
        message.details["pair_refusals"] = refusals + 1
        message.save(update_fields=["details"])
    _set_status(message, Status.QUEUED)
    return True


def _taken_over_since(message: Message) -> bool:
    sessions = Session.objects.filter(contact=message.contact_id, number=message.number_id)
    since = message.created_at
    forced = Q(transitions__cause=Transition.Cause.FORCE_CLOSE, transitions__at__gte=since)
    return sessions.filter(Q(taken_at__gte=since) | Q(phone_spoke_at__gte=since) | forced).exists()


def _set_status(message: Message, status: Message.Status) -> None:
    message.status, message.status_at = status, timezone.now()
    message.save(update_fields=["status", "status_at"])
    outgoing.touch_session(message)
