"""Queueing a courtesy, and dropping one that events have overtaken. Hold the contact's lock."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from conversations import outgoing
from conversations.customers import consent
from conversations.models import Message, Session
from conversations.sessions.selectors import window_is_closed
from conversations.states import BOT_STATES, State

Purpose, Status = Message.Purpose, Message.Status


def offer(session: Session, purpose: str, text: str, now: datetime, **fields: Any) -> bool:
    """False if it may not be sent. Otherwise the session is saved."""
    if not session.number.active or window_is_closed(session, now):
        return False
    if not consent.allows(session.contact, purpose):
        return False
    handled_by, shown = Message.Handler.NO_REPLY_DUE, (session.last_message_at, session.preview)
    outgoing.queue_text(session, text, purpose=purpose, handled_by=handled_by, **fields)
    session.last_message_at, session.preview = shown  # a silence is not broken by it
    session.save(update_fields=["last_message_at", "preview"])
    return True


def drop_if_overtaken(message: Message, current: Session, now: datetime) -> bool:
    """As its send is about to begin. `current` is the contact's latest session on that number."""
    if message.purpose not in Message.COURTESIES or _still_fits(message, current, now):
        return False
    queued = Message.objects.filter(pk=message.pk)
    outgoing.withdraw(message.contact_id, queued, "overtaken", _("It was no longer needed."))
    return True


def chat_of(session: Session) -> QuerySet[Message]:
    """What the customer sees as one chat, whichever sessions it belongs to."""
    chat = Message.objects.filter(contact=session.contact_id, number=session.number_id)
    silent = (Message.Kind.REACTION, Message.Kind.SYSTEM)
    return chat.exclude(status=Status.CANCELLED).exclude(kind__in=silent)


def is_with_a_person(session: Session) -> bool:
    """In the inbox, or on the company's phone."""
    return session.state == State.HUMAN or (session.is_active and bool(session.phone_spoke_at))


def _still_fits(message: Message, current: Session, now: datetime) -> bool:
    if is_with_a_person(current) or window_is_closed(current, now):
        return False
    if message.purpose == Purpose.OPT_OUT:
        return True
    if message.session_id != current.pk:
        return False
    if message.purpose == Purpose.NUDGE:
        return current.state in BOT_STATES and chat_of(current).last() == message
    return message.purpose == Purpose.RATING or current.state == State.HANDOFF_PENDING
