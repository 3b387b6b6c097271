"""What a turn does about audio: wait for its transcript, or ask the customer to write."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from agents.profile import Profile
from conversations.bot.results import ActionResult, Verdict, fallback
from conversations.briefings import facts_of
from conversations.models import Attachment, Message, Session
from conversations.states import State
from core.reasons import HandoffReason

Kind = Message.Kind
LONGEST_WAIT = timedelta(seconds=60)
_READABLE_WITHOUT_TEXT = (Kind.LOCATION, Kind.CONTACTS, Kind.ORDER)


def awaited_until(messages: Sequence[Message], now: datetime) -> datetime | None:
    """When to answer without the transcripts still due; None if there is no reason to wait.

    It counts from the first audio, so that later ones cannot prolong the wait.
    """
    notes = [m for m in messages if m.kind == Kind.AUDIO and not m.deleted_at]
    if not any(map(_is_being_transcribed, notes)):
        return None
    deadline = notes[0].created_at + LONGEST_WAIT
    return deadline if deadline > now else None


def answer_to_unheard(
    session: Session, messages: Sequence[Message], profile: Profile
) -> ActionResult | None:
    """None unless there is audio without a transcript, and nothing else to read."""
    present = [message for message in messages if not message.deleted_at]
    readable = any(m.text or m.kind in _READABLE_WITHOUT_TEXT for m in present)
    if readable or not any(m.kind == Kind.AUDIO for m in present):
        return None
    facts, verdict = facts_of(session), Verdict.UNHEARD_AUDIO
    if session.asked_for_text:
        return fallback(facts, HandoffReason.REFUSES_TEXT, verdict)
    text = profile.company.text_please_write
    return ActionResult(State(session.state), facts, text, verdict=verdict)


def _is_being_transcribed(message: Message) -> bool:
    attachment = getattr(message, "attachment", None)
    return attachment is not None and attachment.transcript == Attachment.Transcript.PENDING
