"""What a person should know before they end a conversation."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from conversations.models import Message, Session
from conversations.sessions.selectors import unanswered

Status = Message.Status


@dataclass(frozen=True)
class Caveat:
    code: str
    detail: str


def undelivered(session: Session) -> QuerySet[Message]:
    """Failed or unknown sends that nobody has sent again or dismissed."""
    in_doubt = Q(status=Status.UNKNOWN, escalated=False)  # it has not asked for attention yet
    return session.messages.filter(Q(needs_attention=True) | in_doubt)


def caveats(session: Session, *, by_force: bool = False) -> list[Caveat]:
    if not session.is_active:
        return []
    found = []
    statuses = set(undelivered(session).values_list("status", flat=True))
    if Status.FAILED in statuses:
        found.append(Caveat("reply_failed", _("A reply did not reach the customer.")))
    if Status.UNKNOWN in statuses:
        found.append(Caveat("reply_unknown", _("A reply may not have reached the customer.")))
    if by_force and _has_queued_reply(session):
        detail = _("A reply is still queued, and will be sent unless it is cancelled.")
        found.append(Caveat("reply_queued", detail))
    if by_force and unanswered(session).exists():
        detail = _(
            "The bot has yet to answer the customer's last message."
            " A new conversation will open to answer it."
        )
        found.append(Caveat("reopens", detail))
    elif session.waiting_since or unanswered(session).exists():
        found.append(Caveat("unanswered", _("The customer is still waiting for an answer.")))
    return found


def _has_queued_reply(session: Session) -> bool:
    """A person's: closing by force cancels the bot's."""
    return session.messages.filter(status=Status.QUEUED, author=Message.Author.OPERATOR).exists()
