"""Reads from the database what the agents are told."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from agents.briefing import Briefing, Facts, Line, Returning
from agents.profile import Profile
from conversations.models import Message, Session
from conversations.states import AGENT_OF_STATE
from core import compiled

HISTORY_MESSAGES = 40
FACT_NAMES = tuple(field.name for field in fields(Facts))
_NEVER_READ = (Message.Status.CANCELLED, Message.Status.FAILED)
_READ_BY_LINES = ("author", "kind", "text", "details", "code", "status", "handled_by", "deleted_at")


def facts_of(session: Session) -> Facts:
    return Facts(**{name: getattr(session, name) for name in FACT_NAMES})


def recent_messages(session: Session) -> list[Message]:
    """Oldest first, without those that still wait for the bot. Only what `lines` reads."""
    return _newest_handled(session.pk)[::-1]


@compiled.rows
def _newest_handled(session_id: UUID) -> QuerySet[Message]:
    handled = Message.objects.filter(session=session_id).exclude(handled_by=Message.Handler.PENDING)
    return handled.only(*_READ_BY_LINES).order_by("-id")[:HISTORY_MESSAGES]


def lines(messages: Iterable[Message]) -> tuple[Line, ...]:
    return tuple(
        Line(message.author, message.readable_text, message.code)
        for message in messages
        if message.status not in _NEVER_READ
        and message.handled_by != Message.Handler.NO_REPLY_DUE
        and message.kind != Message.Kind.REACTION
        and not message.deleted_at
    )


def briefing_for(
    session: Session, unanswered: Sequence[Message], profile: Profile, now: datetime
) -> Briefing:
    as_written = sorted(unanswered, key=lambda message: message.written_at)
    return Briefing(
        agent=AGENT_OF_STATE[session.state],
        profile=profile,
        now=now,
        text="\n".join(message.readable_text for message in as_written),
        facts=facts_of(session),
        history=lines(recent_messages(session)),
        customer_name=session.contact.name,
        returning=_returning(session),
    )


def _returning(session: Session) -> Returning | None:
    if not (previous := session.previous_session):
        return None
    confirmed = Session.objects.filter(contact=session.contact_id, confirmed_at__isnull=False)
    registration = confirmed.order_by("created_at").values_list("cadastral_data", flat=True).last()
    by_operator = previous.messages.filter(author=Message.Author.OPERATOR, deleted_at=None)
    by_operator = by_operator.exclude(kind=Message.Kind.REACTION)
    message = by_operator.exclude(status__in=_NEVER_READ).select_related("operator").last()
    return Returning(
        summary=previous.summary,
        operator=str(message.operator) if message and message.operator else "",
        operator_message=message.readable_text if message else "",
        registration=registration or {},
    )
