"""A turn: take the contact's lease, let the agents think, and commit if nothing overtook them."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from agents import engine
from agents.profile import Profile, current_profile
from agents.traces import trace_of
from conversations import briefings, inbound, intake, lifecycle, presence, turn_effects, turn_queue
from conversations.agent_loop import TurnResult, run_agents
from conversations.contacts import lock_contact
from conversations.dispatcher import Verdict, fallback
from conversations.lifecycle import Why
from conversations.media import listening
from conversations.models import Contact, ContactId, Message, Session, Transition, WebhookItem
from conversations.selectors import current_phone, unanswered
from conversations.states import BOT_STATES, State
from core import compiled, leases
from core.reasons import HandoffReason

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
MAX_RESTARTS = 2
RETRY_SECONDS = 1
TURN_LIMIT_WINDOW = 300
_CHANGED_BY_A_TURN = (
    "lease_token", "lease_until", "turn_attempts", "turn_restarts", "turn_due_at",
    "burst_started_at", "recent_turns",
)  # fmt: skip


@dataclass(frozen=True)
class Attempt:
    """What the agents saw and made of it. The lease's token also names the turn."""

    session: Session
    answered: list[Message]
    result: TurnResult | None  # None if the bot may not answer


def run_turn(contact_id: int) -> None:
    now = timezone.now()
    if not (token := turn_queue.claim(contact_id, now)):
        return  # not due, or its holder will look again when it finishes
    try:
        with leases.holding(Contact, contact_id, token):
            profile = current_profile()
            attempt = _think(contact_id, profile, now)
            for (sender,) in _senders_of_unread_items(contact_id):
                intake.read_items(sender)  # so that the commit sees what was written meanwhile
            _commit(contact_id, token, attempt, profile)
    except Exception:
        logger.exception("A turn of contact %s failed", contact_id)
        _retry_soon(contact_id, token)


def _think(contact_id: int, profile: Profile, now: datetime) -> Attempt | None:
    answered = _next_input(contact_id)
    if not answered or not (session_id := answered[0].session_id):
        return None
    session = _session(session_id)
    if session.state not in BOT_STATES or inbound.why_bot_cannot_answer(session, now):
        return Attempt(session, answered, None)
    if listening.awaited_until(answered, now):
        return None
    if guarded := _guard(session, profile, now):
        return Attempt(session, answered, guarded)
    if unheard := listening.answer_to_unheard(session, answered, profile):
        return Attempt(session, answered, TurnResult([unheard]))
    presence.announce_typing(session, answered[-1])
    result = run_agents(
        State(session.state),
        briefings.briefing_for(session, answered, profile, now),
        engine.ask,
        phone=current_phone(session),
    )
    return Attempt(session, answered, result)


@compiled.get
def _session(session_id: UUID) -> QuerySet[Session]:
    return Session.objects.select_related("contact", "number").filter(pk=session_id)


@compiled.rows
def _waiting(contact_id: int) -> QuerySet[Message]:
    waiting = Message.objects.filter(contact=contact_id, handled_by=Message.Handler.PENDING)
    return waiting.select_related("attachment")


def _next_input(contact_id: int) -> list[Message]:
    """A contact may be writing to two of the company's numbers: one session at a time."""
    waiting = _waiting(contact_id)
    return [message for message in waiting if message.session_id == waiting[0].session_id]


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
def _commit(contact_id: int, token: UUID, attempt: Attempt | None, profile: Profile) -> None:
    contact = lock_contact(contact_id)
    now, applied = timezone.now(), False
    if contact.lease_token == token:
        applied = attempt is not None and _apply(contact, token, attempt, profile, now)
        _release(contact, now)
    if attempt and attempt.result:
        attempt.session.contact = contact  # it may have been merged into another meanwhile
        _keep_traces(attempt.session, token, attempt.result, dropped=not applied)


def _apply(
    contact: Contact, token: UUID, attempt: Attempt, profile: Profile, now: datetime
) -> bool:
    session = _session(attempt.session.pk)
    session.contact = contact
    if session.state not in BOT_STATES:  # a person got there first
        if not session.is_active:
            lifecycle.pass_on_unanswered(session, Why(Transition.Cause.MESSAGE, now))
        unanswered(session).update(handled_by=Message.Handler.PERSON)
        return False
    if inbound.hand_off_if_bot_cannot_answer(session, now) or attempt.result is None:
        return False
    wrote_again = _wrote_again(session, attempt.answered)
    if attempt.result.last.confirmed:
        restart = wrote_again or bool(_senders_of_unread_items(contact.pk))
    else:
        read_it = bool(attempt.result.calls) or attempt.result.last.verdict == Verdict.UNHEARD_AUDIO
        restart = wrote_again and read_it and contact.turn_restarts < MAX_RESTARTS
    if restart:
        contact.turn_restarts += 1
        return False
    turn_effects.apply(session, attempt.answered, attempt.result, token, profile, now)
    contact.turn_restarts, contact.burst_started_at = 0, None
    contact.recent_turns = [*_recent_turns(contact, now), int(now.timestamp())]
    return True


def _wrote_again(session: Session, answered: list[Message]) -> bool:
    """An edit, a deletion or a late transcript is newer input too."""
    return _input(session.pk) != [(m.pk, m.text, m.edited_at, m.deleted_at) for m in answered]


@compiled.rows
def _input(session_id: UUID) -> QuerySet[Message, tuple[object, ...]]:
    return unanswered(session_id).values_list("id", "text", "edited_at", "deleted_at")


@compiled.rows
def _senders_of_unread_items(contact_id: int) -> QuerySet[WebhookItem, tuple[str]]:
    """What the webhook has stored and no worker has read yet."""
    keys = ContactId.objects.filter(contact=contact_id).values("key")
    unread = WebhookItem.objects.filter(status=WebhookItem.Status.PENDING, sender__in=keys)
    return unread.values_list("sender").distinct()


def _release(contact: Contact, now: datetime) -> None:
    contact.lease_token, contact.lease_until, contact.turn_attempts = None, None, 0
    if more := _next_input(contact.pk):
        # Decided under the lock, as a transcript's arrival is, so that its wake-up is not missed.
        contact.turn_due_at = listening.awaited_until(more, now) or contact.turn_due_at
        turn_queue.wake(contact.pk, ((contact.turn_due_at or now) - now).total_seconds())
    else:
        contact.turn_due_at, contact.burst_started_at, contact.turn_restarts = None, None, 0
    compiled.save(contact, *_CHANGED_BY_A_TURN)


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
            code=call.code,
            verdict=call.verdict,
            detail=call.detail or call.completion.detail,
        )
        compiled.insert(trace)
