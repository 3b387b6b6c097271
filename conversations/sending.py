"""Sends one queued message, at most once. Only a send that provably did not happen is retried."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import delivery, outgoing
from conversations.contacts import lock_contact
from conversations.models import Message, Session
from conversations.selectors import window_is_closed
from conversations.whatsapp import ADAPTERS
from conversations.whatsapp.adapter import Outgoing
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome

Status = Message.Status
RETRY_FOR = timedelta(minutes=5)


def send(*, message_id: int) -> None:
    if not (begun := _begin(message_id)):
        return
    message, session = begun
    try:
        provider_id = _transmit(message, session)
    except TemporaryFailure:
        if _put_back(message_id):
            raise
    except ProviderFailure as failure:
        with transaction.atomic():
            outcome = Status.UNKNOWN if isinstance(failure, UnknownOutcome) else Status.FAILED
            delivery.advance(delivery.lock_message(message_id), outcome, failure=failure)
    else:
        with transaction.atomic():
            delivery.advance(
                delivery.lock_message(message_id), Status.SENT, provider_id=provider_id
            )


def give_up(failure: ProviderFailure, *, message_id: int) -> None:
    message = delivery.lock_message(message_id)
    if message.status == Status.QUEUED:
        delivery.advance(message, Status.FAILED, failure=failure)


@transaction.atomic
def _begin(message_id: int) -> tuple[Message, Session] | None:
    """The send begins when this commits. A takeover that came first has cancelled it."""
    contact = lock_contact(Message.objects.values_list("contact", flat=True).get(pk=message_id))
    message = outgoing.next_to_leave(contact.pk)
    if message is None or message.pk != message_id:
        return None
    _set_status(message, Status.SENDING)
    # The newest session knows the id that the provider last gave, and the window.
    sessions = contact.sessions.filter(number=message.number_id).select_related("number")
    return message, sessions.latest("created_at")


def _transmit(message: Message, session: Session) -> str:
    number = session.number
    if not number.active or number.provider not in ADAPTERS:
        raise PermanentFailure("number_inactive", _("This WhatsApp number is deactivated."))
    if window_is_closed(session, timezone.now()):
        raise PermanentFailure("window_closed", _("WhatsApp's 24-hour window has closed."))
    envelope = Outgoing(to=session.reply_to, text=message.text, reference=str(message.pk))
    return ADAPTERS[number.provider].send(number, envelope)


@transaction.atomic
def _put_back(message_id: int) -> bool:
    """False if it must not be tried again."""
    message = delivery.lock_message(message_id)
    if message.status != Status.SENDING:
        return False
    if message.author == Message.Author.BOT and _taken_over_since(message):
        _set_status(message, Status.CANCELLED)
        outgoing.start_next(message.contact_id)
        return False
    _set_status(message, Status.QUEUED)
    return True


def _taken_over_since(message: Message) -> bool:
    sessions = Session.objects.filter(contact=message.contact_id, number=message.number_id)
    return sessions.filter(taken_at__gte=message.created_at).exists()


def _set_status(message: Message, status: Message.Status) -> None:
    message.status, message.status_at = status, timezone.now()
    message.save(update_fields=["status", "status_at"])
    outgoing.touch_session(message)
