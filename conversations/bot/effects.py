"""Writes what the agents decided. The caller holds the contact's lock."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from agents.briefing import Facts
from agents.profile import Profile
from conversations import outgoing, replies, statements
from conversations.bot.agent_loop import TurnResult
from conversations.bot.results import ActionResult, Verdict
from conversations.briefings import FACT_NAMES
from conversations.customers import opt_out, records
from conversations.models import Message, OutOfPortfolioDemand, Session, Transition
from conversations.sessions import handoffs, lifecycle, summaries
from conversations.sessions.departments import first_active
from conversations.sessions.lifecycle import Why
from conversations.sessions.selectors import current_phone, unanswered
from conversations.states import State
from core.text import fold

Cause = Transition.Cause


def apply(
    session: Session,
    answered: Sequence[Message],
    result: TurnResult,
    turn: UUID,
    profile: Profile,
    now: datetime,
    *,
    known_idle: bool,
) -> None:
    session.track_changes()
    for message in answered:
        statements.mark_answered(message, turn)
    why = Why(Cause.AGENT, now, turn=turn)
    for step in result.steps:
        _learn(session, step.facts, answered)
        session.asked_for_text |= step.verdict == Verdict.UNHEARD_AUDIO
        if step.new_subject:
            session, answered = _change_subject(session, step.opening, why)
        elif step.state != session.state:
            _follow(session, step, why, profile)
    if result.opts_out:
        opt_out.mark(session.contact, opt_out.ALL, now, source="agent")

    text, code = result.last.text, result.calls[-1].code if result.calls else None
    if session.state == State.HANDOFF_PENDING:
        text = replies.handoff(
            profile.company, now, text, profile.schedule_of(session.department_id)
        )
    outgoing.queue_text(
        session, text, options=result.last.options, known_idle=known_idle, turn=turn, code=code
    )
    if not session.is_active:
        lifecycle.pass_on_unanswered(session, why)


def _follow(session: Session, step: ActionResult, why: Why, profile: Profile) -> None:
    if step.verdict != Verdict.ACCEPTED:
        why = replace(why, cause=Cause.GUARD, note=step.verdict)
    if step.state == State.HANDOFF_PENDING:
        session.confirmed_at = why.at if step.confirmed else None
        if step.confirmed:
            records.remember(session.contact, session.cadastral_data, profile)
        # With no department, everyone would read what the chain said inside one.
        returned_by = session.department_id if session.chain else None
        chosen = step.department.id if step.department else None
        session.department_id = chosen or first_active(session.number.department_id, returned_by)
        handoffs.hand_off(session, step.handoff_reason, why)
        return
    if step.state == State.OUT_OF_SCOPE:
        OutOfPortfolioDemand.objects.create(
            session=session, service=step.out_of_scope_service[:500]
        )
        summaries.write_summary(session, ask_model=False)
    if step.resolved:
        session.outcome = Session.Outcome.ANSWERED
        summaries.write_summary(session, ask_model=False)
    lifecycle.move(session, step.state, why)


def _change_subject(
    ended: Session, opening: Sequence[str], why: Why
) -> tuple[Session, list[Message]]:
    summaries.write_summary(ended)
    lifecycle.move(ended, State.CLOSED, why)
    session = lifecycle.open_successor(ended, why)
    copies = [
        Message.objects.create(
            contact_id=session.contact_id,
            session=session,
            number_id=session.number_id,
            author=Message.Author.CUSTOMER,
            text=text,
            details={"copied": True},
            status=Message.Status.RECEIVED,
            handled_by=Message.Handler.BOT,
            turn=why.turn,
        )
        for text in opening
    ]
    session.show(copies[-1])
    unanswered(ended).update(session=session)
    return session, copies


def _learn(session: Session, facts: Facts, answered: Sequence[Message]) -> None:
    for group in ("qualification_data", "cadastral_data"):
        before = getattr(session, group)
        for key, value in getattr(facts, group).items():
            if before.get(key) != value:
                _record_origin(session, group, key, value, answered)
    for name in FACT_NAMES:
        setattr(session, name, getattr(facts, name))


def _record_origin(
    session: Session, group: str, key: str, value: object, answered: Sequence[Message]
) -> None:
    sources = session.field_sources
    if group == "cadastral_data":
        if session.state not in (State.DATA_COLLECT, State.CONFIRM):  # nobody has asked for it yet
            is_own_number = value == f"+{current_phone(session)}"
            sources.setdefault("prefilled", {})[key] = "whatsapp" if is_own_number else "earlier"
            return
        sources.get("prefilled", {}).pop(key, None)
    sources.setdefault(group, {})[key] = _source(value, answered).pk


def _source(value: object, answered: Sequence[Message]) -> Message:
    """The last message that spells the value out, else the last one of the burst."""
    wanted = fold(str(value))
    return next((m for m in reversed(answered) if wanted in fold(m.text)), answered[-1])
