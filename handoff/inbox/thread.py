"""A conversation's messages, notes and transitions, in the order in which they are read."""

from dataclasses import dataclass
from datetime import date, datetime
from heapq import merge

from django.db.models import QuerySet
from django.utils import timezone

from conversations.announcements.reading import thread_messages
from conversations.models import Message, Session, Transition
from conversations.outgoing import UNFINISHED
from conversations.sessions import chains
from conversations.sessions.selectors import as_written
from conversations.states import State
from core.models import User
from handoff import access
from handoff.inbox.bubbles import Bubble, bubbles_of
from handoff.models import Note

PAGE_MESSAGES = 100
_TOLD_BY_A_NOTE = (Transition.Cause.ASSIGNMENT, Transition.Cause.TRANSFER, Transition.Cause.RETURN)


@dataclass(frozen=True)
class Entry:
    at: datetime  # when it was stored, which places messages among notes and transitions
    bubble: Bubble | None = None
    transition: Transition | None = None
    note: Note | None = None

    @property
    def shown_at(self) -> datetime:
        return self.bubble.written_at if self.bubble else self.at

    @property
    def day(self) -> date:
        return timezone.localdate(self.shown_at)


@dataclass(frozen=True)
class Thread:
    entries: list[Entry]
    since: int  # the page keeps this id, so that new messages push no old one off the screen
    earlier: int | None  # the `since` that shows one more page
    last_message_id: int
    is_held_up: bool  # WhatsApp refused a send for now, and the others queue behind it
    goes_on_in: Session | None  # the chain's last link, if it is another and the user sees it


def thread_of(session: Session, since: int | None, user: User) -> Thread:
    """With the other links of its chain that the user sees."""
    links = list(access.sessions(user) & chains.links(session)) if session.chain else [session]
    whole = thread_messages(links)
    newest_page = _page_start(whole) or 0
    # A link to a recent message still shows what came before it.
    since = newest_page if since is None else min(since, newest_page)
    messages = list(whole.filter(id__gte=since).select_related("operator", "attachment"))
    earlier = _page_start(whole.filter(id__lt=since))

    transitions = Transition.objects.filter(session__in=links).select_related("user")
    transitions = transitions.exclude(source=State.NEW).exclude(cause__in=_TOLD_BY_A_NOTE)
    notes = Note.objects.filter(session__in=links)
    notes = notes.select_related("author", "recipient", "department")
    if earlier and messages:
        notes = notes.filter(created_at__gte=messages[0].created_at)
        transitions = transitions.filter(at__gte=messages[0].created_at)
    bubbles = bubbles_of(session, as_written(messages), user)
    entries = merge(
        (Entry(b.message.created_at, bubble=b) for b in bubbles),
        (Entry(t.at, transition=t) for t in transitions if t.source != t.target),
        (Entry(n.created_at, note=n) for n in notes),
        key=lambda entry: entry.at,
    )
    held_up = any(m.error and m.status in UNFINISHED for m in messages)
    last_id = messages[-1].pk if messages else 0
    goes_on_in = next((s for s in links if s != session and not s.is_handed_on), None)
    return Thread(list(entries), since, earlier, last_id, held_up, goes_on_in)


def _page_start(messages: QuerySet[Message]) -> int | None:
    """The first id of the newest page, or None if there is no such message."""
    ids = messages.order_by("-id").values_list("id", flat=True)
    # A send that needs attention is never left above the fold.
    problems = ids.filter(needs_attention=True).order_by("id")
    return min([*ids[:PAGE_MESSAGES], *problems[:1]], default=None)
