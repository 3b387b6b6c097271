"""A turn: take the contact's lease, let the agents think, and commit if nothing overtook them."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from agents import engine
from agents.llm.traces import trace_of
from agents.lookups.running import consult
from agents.profile import Profile, profile_at
from conversations import briefings, statements, turn_queue
from conversations.bot import effects, listening, presence
from conversations.bot.agent_loop import TurnResult, run_agents
from conversations.bot.results import Verdict, fallback
from conversations.customers.contacts import lock_contact
from conversations.models import Contact, ContactId, Message, Session, Transition, WebhookItem
from conversations.receive import inbound, intake
from conversations.sessions import lifecycle
from conversations.sessions.lifecycle import Why
from conversations.sessions.selectors import current_phone, unanswered
from conversations.states import BOT_STATES, State
from core.reasons import HandoffReason
from core.work import leases

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
MAX_RESTARTS = 2
RETRY_SECONDS = 1
TURN_LIMIT_WINDOW = 300


@dataclass(frozen=True)
class Attempt:
    """What the agents saw and made of it. The lease's token also names the turn."""

    session: Session
    profile: Profile
    answered: list[Message]
    result: TurnResult | None  # None if the bot may not answer


def run_turn(contact_id: int) -> None:
    now = timezone.now()
    if not (token := turn_queue.claim(contact_id, now)):
        return  # not due, or its holder will look again when it finishes
    try:
        with leases.holding(Contact, contact_id, token):
            attempt = _think(contact_id, now)
            if not _commit(contact_id, token, attempt, may_put_off=True):
                for sender in _senders_of_unread_items(contact_id):
                    intake.read_items(sender)
                _commit(contact_id, token, attempt, may_put_off=False)
    except Exception:
        logger.exception("A turn of contact %s failed", contact_id)
        _retry_soon(contact_id, token)


def _think(contact_id: int, now: datetime) -> Attempt | None:
    """A contact may be writing to two of the company's numbers: one session at a time."""
    if not (found := statements.session_to_answer(contact_id)):
        return None
    session, revision = found
    profile, chat = profile_at(revision), briefings.read_chat(session, now)
    if not (answered := chat.unanswered):
        return None
    if session.state not in BOT_STATES or inbound.why_bot_cannot_answer(session, now):
        return Attempt(session, profile, answered, None)
    if listening.awaited_until(answered, now):
        return None
    if guarded := _guard(session, profile, now):
        return Attempt(session, profile, answered, guarded)
    if unheard := listening.answer_to_unheard(session, answered, profile):
        return Attempt(session, profile, answered, TurnResult([unheard]))
    presence.announce_typing(session, answered[-1])
    phone = current_phone(session)
    result = run_agents(
        State(session.state),
        briefings.briefing_for(session, chat, profile, now),
        engine.ask,
        phone=phone,
        look_up=partial(consult, phone=phone, external_id=session.contact.external_id),
    )
    return Attempt(session, profile, answered, result)


def _guard(session: Session, profile: Profile, now: datetime) -> TurnResult | None:
    """A handoff that runs no agent code."""
    if session.contact.turn_attempts > MAX_ATTEMPTS:
        reason, verdict = HandoffReason.API_FAILURE, Verdict.TOO_MANY_ATTEMPTS
    elif len(_recent_turns(session.contact, now)) >= profile.company.max_bot_turns:
        reason, verdict = HandoffReason.UNCERTAINTY, Verdict.TOO_MANY_TURNS
    else:
        return None
    return TurnResult([fallback(briefings.facts_of(session), reason, verdict)])


@transaction.atomic
def _commit(contact_id: int, token: UUID, attempt: Attempt | None, *, may_put_off: bool) -> bool:
    """False if it was put off, so that what the customer wrote meanwhile is read first."""
    contact = lock_contact(contact_id)
    now, applied = timezone.now(), False
    if contact.lease_token == token:
        is_all_answered = False
        if attempt:
            standing = statements.standing(contact.pk, attempt.session.pk)
            if standing.has_unread_items and may_put_off:
                return False
            applied = _apply(contact, token, attempt, standing, now)
            is_all_answered = applied and _input(standing.waiting) == _input(attempt.answered)
        _release(contact, [] if is_all_answered else _next_input(contact.pk), now)
    if attempt and attempt.result:
        attempt.session.contact = contact  # it may have been merged into another meanwhile
        _keep_traces(attempt.session, token, attempt.result, dropped=not applied)
    return True


def _apply(
    contact: Contact, token: UUID, attempt: Attempt, standing: statements.Standing, now: datetime
) -> bool:
    session = standing.session
    session.contact = contact
    if session.state not in BOT_STATES:  # a person got there first
        if not session.is_active:
            lifecycle.pass_on_unanswered(session, Why(Transition.Cause.MESSAGE, now))
        unanswered(session).update(handled_by=Message.Handler.PERSON)
        return False
    if inbound.hand_off_if_bot_cannot_answer(session, now) or attempt.result is None:
        return False
    waiting = [message for message in standing.waiting if message.session_id == session.pk]
    wrote_again = _input(waiting) != _input(attempt.answered)
    if attempt.result.last.needs_last_word:
        restart = wrote_again or standing.has_unread_items
    else:
        read_it = bool(attempt.result.calls) or attempt.result.last.verdict == Verdict.UNHEARD_AUDIO
        restart = wrote_again and read_it and contact.turn_restarts < MAX_RESTARTS
    if restart or _quote_of(session) != _quote_of(attempt.session):  # an operator edited it
        contact.turn_restarts += 1
        return False
    effects.apply(
        session,
        attempt.answered,
        attempt.result,
        token,
        attempt.profile,
        now,
        known_idle=not standing.is_sending,
    )
    contact.turn_restarts, contact.burst_started_at = 0, None
    contact.recent_turns = [*_recent_turns(contact, now), int(now.timestamp())]
    return True


def _quote_of(session: Session) -> tuple[object, ...]:
    return session.items, session.adjustments, session.quote, session.quote_edited


def _input(messages: Sequence[Message]) -> list[tuple[object, ...]]:
    """An edit, a deletion or a late transcript is newer input too."""
    return [(m.pk, m.text, m.edited_at, m.deleted_at) for m in messages]


def _next_input(contact_id: int) -> list[Message]:
    waiting = list(Message.objects.filter(contact=contact_id, handled_by=Message.Handler.PENDING))
    return [message for message in waiting if message.session_id == waiting[0].session_id]


def _senders_of_unread_items(contact_id: int) -> set[str]:
    """What the webhook has stored and no worker has read yet."""
    keys = ContactId.objects.filter(contact=contact_id).values("key")
    unread = WebhookItem.objects.filter(status=WebhookItem.Status.PENDING, sender__in=keys)
    return set(unread.values_list("sender", flat=True))


def _release(contact: Contact, more: Sequence[Message], now: datetime) -> None:
    if more:
        # Decided under the lock, as a transcript's arrival is, so that its wake-up is not missed.
        contact.turn_due_at = listening.awaited_until(more, now) or contact.turn_due_at
        turn_queue.wake(contact.pk, ((contact.turn_due_at or now) - now).total_seconds())
    else:
        contact.turn_due_at, contact.burst_started_at, contact.turn_restarts = None, None, 0
    statements.end_turn(contact)


def _retry_soon(contact_id: int, token: UUID) -> None:
    """The attempt stays counted."""
    due_at = timezone.now() + timedelta(seconds=RETRY_SECONDS)
    # If even the handoff fails, the lease is left to expire, which slows the retries down.
    mine = Contact.objects.filter(pk=contact_id, lease_token=token, turn_attempts__lte=MAX_ATTEMPTS)
    if mine.update(**leases.RELEASED, turn_due_at=due_at):
        turn_queue.wake(contact_id, RETRY_SECONDS)


def _recent_turns(contact: Contact, now: datetime) -> list[int]:
    return [at for at in contact.recent_turns if at > now.timestamp() - TURN_LIMIT_WINDOW]


def _keep_traces(session: Session, token: UUID, result: TurnResult, *, dropped: bool) -> None:
    calls = [replace(c, verdict=Verdict.DROPPED) for c in result.calls] if dropped else result.calls
    for call in calls:
        trace = trace_of(
            call.completion,
            token,
            session.pk,
            contact_id=session.contact_id,
            knowledge=call.knowledge,
            passages=[passage.citation for passage in call.passages],
            searches=[asdict(search) for search in call.searches],
            lookups=[asdict(lookup) for lookup in call.lookups],
            gap="" if dropped else call.gap,
            code=call.code,
            verdict=call.verdict,
            detail=call.detail or call.completion.detail,
        )
        trace.save()
