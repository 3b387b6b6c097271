"""Who is waiting for whom in a thread. Pure."""

from calendar import FRIDAY
from collections.abc import Iterable
from datetime import datetime, timedelta

from core.payloads import list_at, text_at
from sac.models import Draft
from sac.post_sale.reading import Message
from sac.questions.outcomes import CLOCK_DIFFERENCE

AGENTS_BUSINESS_DAYS = 2


def seen_by(draft: Draft) -> set[str]:
    """The ids of the messages that the draft was written with."""
    return {text_at(message, "id") for message in list_at(draft.context, "messages")}


def copy_of(draft: Draft, messages: list[Message]) -> Message | None:
    """The message that sending the draft left in the thread."""
    if same_id := [m for m in messages if m.id == draft.message_id]:
        return same_id[0]
    seen = seen_by(draft)
    new = (m for m in reversed(messages) if m.from_seller and m.id not in seen)
    return next((m for m in new if text_of(draft, m) and not _rejected_before(draft, m)), None)


def text_of(draft: Draft, message: Message) -> str:
    """Which of the draft's texts the message is, if any."""
    return next((t for t in draft.possible_texts if t.split() == message.text.split()), "")


def _rejected_before(draft: Draft, message: Message) -> bool:
    """An earlier try's rejection says nothing of this one."""
    if not (message.rejection and message.at and draft.decided_at):
        return False
    return message.at < draft.decided_at - CLOCK_DIFFERENCE


def agents_deadline(asked_at: datetime) -> datetime:
    """The earliest that 48 business hours can end: Mercado Livre does not say how it counts."""
    deadline = asked_at
    if deadline.weekday() > FRIDAY:
        deadline = deadline.replace(hour=0, minute=0) + timedelta(days=7 - deadline.weekday())
    for _day in range(AGENTS_BUSINESS_DAYS):
        deadline += timedelta(days=3 if deadline.weekday() == FRIDAY else 1)
    return deadline


def unanswered(messages: list[Message], replies: Iterable[Draft]) -> list[Message]:
    """The buyer's messages that no reply covers, oldest first.

    A rejected reply covers nothing. One of ours covers only what its author could see, so that
    a message which crossed it on the way is not lost.
    """
    ours = {copy.id: seen_by(draft) for draft in replies if (copy := copy_of(draft, messages))}
    waiting: list[Message] = []
    for message in messages:
        if not message.from_seller:
            waiting.append(message)
        elif not message.rejection:
            seen = ours.get(message.id)
            waiting = [m for m in waiting if seen and m.id not in seen]
    return waiting
