"""A conversation's messages, notes and transitions, in the order in which they are read."""

from dataclasses import dataclass
from datetime import date, datetime
from heapq import merge

from django.utils import timezone

from conversations.models import Session, Transition
from conversations.states import State
from handoff.inbox.bubbles import Bubble, bubbles_of
from handoff.models import Note

PAGE_MESSAGES = 100


@dataclass(frozen=True)
class Entry:
    at: datetime
    bubble: Bubble | None = None
    transition: Transition | None = None
    note: Note | None = None

    @property
    def day(self) -> date:
        return timezone.localdate(self.at)


@dataclass(frozen=True)
class Thread:
    entries: list[Entry]
    since: int  # the page keeps this id, so that new messages push no old one off the screen
    earlier: int | None  # the `since` that shows one more page
    last_message_id: int


def thread_of(session: Session, since: int | None) -> Thread:
    newest_page = _page_start(session) or 0
    # A link to a recent message still shows what came before it.
    since = newest_page if since is None else min(since, newest_page)
    messages = list(session.messages.filter(id__gte=since).select_related("operator", "attachment"))
    earlier = _page_start(session, id__lt=since)

    transitions = session.transitions.select_related("user").exclude(source=State.NEW)
    notes = session.notes.select_related("author", "recipient")
    if earlier and messages:
        notes = notes.filter(created_at__gte=messages[0].created_at)
        transitions = transitions.filter(at__gte=messages[0].created_at)
    entries = merge(
        (Entry(b.message.created_at, bubble=b) for b in bubbles_of(session, messages)),
        (Entry(t.at, transition=t) for t in transitions if t.source != t.target),
        (Entry(n.created_at, note=n) for n in notes),
        key=lambda entry: entry.at,
    )
    return Thread(list(entries), since, earlier, messages[-1].pk if messages else 0)


def _page_start(session: Session, **before: int) -> int | None:
    """The first id of the newest page, or None if there is no such message."""
    ids = session.messages.filter(**before).order_by("-id").values_list("id", flat=True)
    # A send that needs attention is never left above the fold.
    problems = ids.filter(needs_attention=True).order_by("id")
    return min([*ids[:PAGE_MESSAGES], *problems[:1]], default=None)
