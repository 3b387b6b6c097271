"""Who is waiting for whom in a thread. Pure."""

from collections.abc import Iterable

from core.payloads import list_at, text_at
from sac.models import Draft
from sac.post_sale.reading import Message


def seen_by(draft: Draft) -> set[str]:
    """The ids of the messages that the draft was written with."""
    return {text_at(message, "id") for message in list_at(draft.context, "messages")}


def copy_of(draft: Draft, messages: list[Message]) -> Message | None:
    """The message that sending the draft left in the thread."""
    if same_id := [m for m in messages if m.id == draft.message_id]:
        return same_id[0]
    seen, words = seen_by(draft), draft.text.split()
    new = (m for m in reversed(messages) if m.from_seller and m.id not in seen)
    return next((m for m in new if m.text.split() == words), None)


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
