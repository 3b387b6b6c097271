"""The open gaps that a user may see, and what people answered in the bot's place."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet

from backoffice.gaps.grouping import Asked, Gap, grouped
from backoffice.reports.costs import real_traces
from backoffice.reports.period import Period
from conversations.bot.dispatcher import Verdict
from conversations.models import Message, Session
from conversations.sessions import chains
from core.models import User
from handoff import access
from sac.models import Draft

MAX_QUESTIONS = 5000  # the period's latest
SEARCHED_FOR_AN_ANSWER = 5  # of a gap's latest questions
MESSAGES_OF_AN_ANSWER = 3
ON_A_LISTING = "question:"


@dataclass(frozen=True)
class Answer:
    asked: Asked
    text: str
    author: User | None
    link: str


def open_gaps(user: User, period: Period) -> list[Gap]:
    unanswered = ~Q(gap="") | Q(verdict=Verdict.KNOWLEDGE_MISSING)
    traces = real_traces(user, period).filter(unanswered, closed_gap=None)
    rows = traces.order_by("-pk").values_list("pk", "subject", "gap", "detail", "created_at")
    return grouped(
        Asked(pk, subject, gap or wanted, at)
        for pk, subject, gap, wanted, at in reversed(list(rows[:MAX_QUESTIONS]))
    )


def gap_with(trace_id: str, user: User, period: Period) -> Gap | None:
    gaps = open_gaps(user, period)
    return next((gap for gap in gaps if trace_id in (str(one.trace_id) for one in gap.asked)), None)


def answer_to(gap: Gap, user: User) -> Answer | None:
    """The latest that a person gave."""
    return next(filter(None, _answers(gap, user)), None)


def session_of(asked: Asked, user: User) -> Session | None:
    with suppress(ValueError):
        return access.sessions(user).filter(pk=UUID(asked.subject)).first()
    return None


def messages_of(session: Session, user: User) -> QuerySet[Message]:
    """Of the whole conversation: often it is another department that knows the answer."""
    return Message.objects.filter(session__in=access.sessions(user) & chains.links(session))


def _answers(gap: Gap, user: User) -> Iterator[Answer | None]:
    for asked in reversed(gap.asked[-SEARCHED_FOR_AN_ANSWER:]):
        on_a_listing = asked.subject.startswith(ON_A_LISTING)
        yield _published(asked) if on_a_listing else _written(asked, user)


def _published(asked: Asked) -> Answer | None:
    draft = Draft.objects.filter(
        kind=Draft.Kind.QUESTION,
        external_id=asked.subject.removeprefix(ON_A_LISTING),
        status=Draft.Status.SENT,
        decided_by__isnull=False,
    ).last()
    return Answer(asked, draft.text, draft.decided_by, draft.get_absolute_url()) if draft else None


def _written(asked: Asked, user: User) -> Answer | None:
    """An operator's first message is often only a greeting, so the next ones come too."""
    if not (session := session_of(asked, user)):
        return None
    replies = (
        messages_of(session, user)
        .filter(
            author=Message.Author.OPERATOR,
            kind=Message.Kind.TEXT,
            created_at__gte=asked.at,
            deleted_at=None,
        )
        .exclude(status__in=[Message.Status.FAILED, Message.Status.CANCELLED])
    )
    if not (
        first := list(replies.select_related("operator").order_by("pk")[:MESSAGES_OF_AN_ANSWER])
    ):
        return None
    text = "\n".join(message.text for message in first)
    return Answer(asked, text, first[0].operator, session.get_absolute_url())
