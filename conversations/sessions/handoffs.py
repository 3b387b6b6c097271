"""Passing a session from the bot to people. The caller holds the contact's lock."""

from datetime import datetime

from agents.profile import current_profile
from conversations import outgoing, replies
from conversations.models import Message, Session
from conversations.sessions import lifecycle, summaries
from conversations.sessions.departments import first_active
from conversations.sessions.lifecycle import Why
from conversations.sessions.selectors import unanswered
from conversations.states import State
from core import outbox


def hand_off(session: Session, reason: str, why: Why, *, abandoned: bool = False) -> None:
    """Join the queue and notify the team. It says nothing to the customer."""
    session.abandoned = abandoned
    leave_bot(session, reason, why, waiting=not abandoned)
    outbox.emit("session.handed_off", session_id=str(session.pk))


def leave_bot(session: Session, reason: str, why: Why, *, waiting: bool) -> None:
    session.handoff_reason = reason
    session.department_id = first_active(session.department_id, session.number.department_id)
    session.waiting_since = why.at if waiting else None
    session.pending_subject_change_text = ""
    session.unread = max(1, unanswered(session).update(handled_by=Message.Handler.PERSON))
    summaries.write_summary(
        session, ask_model=_bot_took_part(session, why) and not session.abandoned
    )
    lifecycle.move(session, State.HANDOFF_PENDING, why)


def tell_customer(session: Session, now: datetime) -> None:
    """The company's fixed text."""
    profile = current_profile()
    schedule = profile.schedule_of(session.department_id)
    outgoing.queue_text(session, replies.handoff(profile.company, now, schedule=schedule))


def _bot_took_part(session: Session, why: Why) -> bool:
    """Otherwise the bot is off for this customer, and their words stay away from the model."""
    return why.turn is not None or session.messages.filter(author=Message.Author.BOT).exists()
