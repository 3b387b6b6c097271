"""Reads from the database what the agents are told."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from agents.briefing import Briefing, Facts, Line, Returning
from agents.profile import Profile
from conversations import statements
from conversations.models import Message, Session
from conversations.sessions.selectors import unanswered
from conversations.states import AGENT_OF_STATE

HISTORY_MESSAGES = 40
NOTICES, NOTICE_AGE = 3, timedelta(days=7)
FACT_NAMES = tuple(field.name for field in fields(Facts))
_NEVER_READ = (Message.Status.CANCELLED, Message.Status.FAILED)


@dataclass(frozen=True)
class Chat:
    """What a turn reads, each part oldest first."""

    unanswered: list[Message]
    history: list[Message]
    notices: list[Message]  # what the company's other programs sent lately


def read_chat(session: Session, now: datetime) -> Chat:
    since = now - NOTICE_AGE
    chat = Chat([], [], [])
    for message in statements.chat(session, history=HISTORY_MESSAGES, notices=NOTICES, since=since):
        if message.handled_by == Message.Handler.PENDING:
            chat.unanswered.append(message)
        else:
            (chat.history if message.session_id else chat.notices).append(message)
    if any(message.kind == Message.Kind.AUDIO for message in chat.unanswered):
        # A transcript can land at any moment, so a note and its state are read together.
        chat.unanswered[:] = unanswered(session).select_related("attachment")
    return chat


def facts_of(session: Session) -> Facts:
    return Facts(**{name: getattr(session, name) for name in FACT_NAMES})


def recent_messages(session: Session) -> list[Message]:
    """Oldest first, without those that still wait for the bot."""
    if session.chain and session.state not in AGENT_OF_STATE:  # for people it is one conversation
        whole = Message.objects.filter(session__chain=session.chain)
        return list(whole.order_by("-id")[:HISTORY_MESSAGES])[::-1]
    return read_chat(session, timezone.now()).history


def lines(messages: Iterable[Message]) -> tuple[Line, ...]:
    return tuple(
        Line(message.author, message.readable_text, message.code, message.options)
        for message in messages
        if message.status not in _NEVER_READ
        and message.handled_by != Message.Handler.NO_REPLY_DUE
        and message.kind != Message.Kind.REACTION
        and not message.deleted_at
    )


def briefing_for(session: Session, chat: Chat, profile: Profile, now: datetime) -> Briefing:
    as_written = sorted(chat.unanswered, key=lambda message: message.written_at)
    return Briefing(
        agent=AGENT_OF_STATE[session.state],
        profile=profile,
        now=now,
        text="\n".join(message.readable_text for message in as_written),
        facts=facts_of(session),
        history=lines(chat.history),
        customer_name=session.contact.name,
        returning=_returning(session),
        notices=tuple(notice.readable_text for notice in chat.notices),
        number_instructions=session.number.instructions,
        department_id=session.department_id,
        old_press=_has_old_press(session, chat.unanswered),
    )


def _ours(session: Session) -> QuerySet[Message]:
    """What the customer's chat with this number shows from us, newest first."""
    chat = Message.objects.filter(contact=session.contact_id, number=session.number_id)
    ours = chat.exclude(author=Message.Author.CUSTOMER).exclude(kind=Message.Kind.REACTION)
    return ours.exclude(status__in=_NEVER_READ).order_by("-id")


def _has_old_press(session: Session, waiting: Sequence[Message]) -> bool:
    """Buttons stay in the chat for good, while what they asked may have changed."""
    pressed = {m.refers_to for m in waiting if m.kind == Message.Kind.BUTTON and m.refers_to}
    if not pressed:
        return False
    return pressed != {_ours(session).values_list("provider_id", flat=True).first()}


def _returning(session: Session) -> Returning | None:
    known = session.contact.known_fields
    if not (previous := session.previous_session):
        return Returning(registration=known) if known else None
    by_operator = previous.messages.filter(author=Message.Author.OPERATOR, deleted_at=None)
    by_operator = by_operator.exclude(kind=Message.Kind.REACTION)
    by_operator = by_operator.exclude(handled_by=Message.Handler.NO_REPLY_DUE)  # the app's greeting
    message = by_operator.exclude(status__in=_NEVER_READ).select_related("operator").last()
    if session.chain:  # the operator gave it back, so an answer to them is no reason to call them
        said = f" Ele escreveu por último: “{message.readable_text[:500]}”" if message else ""
        summary = f"Um atendente devolveu a conversa ao assistente.{said} {previous.summary}"
        return Returning(summary, "", "", known)
    return Returning(
        summary=previous.summary,
        operator=str(message.operator) if message and message.operator else "",
        operator_message=message.readable_text if message else "",
        registration=known,
    )
