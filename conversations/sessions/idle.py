"""Conversations with the bot or the company's phone that went silent."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from agents.profile import current_profile
from conversations import department_menu
from conversations.customers.contacts import lock_session
from conversations.models import Session, Transition
from conversations.sessions import handoffs, lifecycle, summaries
from conversations.sessions.lifecycle import Why
from conversations.sessions.selectors import unanswered
from conversations.states import BOT_STATES, State
from core.reasons import HandoffReason
from core.work.ticks import for_each

NEEDS_A_PERSON = ("reclamacao", "pos_venda", "humano")
SWEEP_LIMIT = 500


def expire_idle_sessions(now: datetime) -> None:
    department_menu.queue_the_undecided(now)  # first, or they would count as having left
    cutoff = now - timedelta(seconds=current_profile().company.idle_seconds)
    idle = Session.objects.filter(state__in=BOT_STATES, last_message_at__lte=cutoff)

    @transaction.atomic
    def expire(session_id: UUID) -> None:
        session = lock_session(session_id)
        if not idle.filter(pk=session_id).exists() or unanswered(session).exists():
            return
        why = Why(Transition.Cause.IDLE, now)
        if session.state == State.TRIAGE and session.intent not in NEEDS_A_PERSON:
            summaries.write_summary(session, ask_model=False)
            lifecycle.move(session, State.CLOSED, why)
        else:
            handoffs.hand_off(session, HandoffReason.TIMEOUT, why, abandoned=True)

    for_each(idle.order_by("last_message_at").values_list("pk", flat=True)[:SWEEP_LIMIT], expire)


def close_phone_sessions(now: datetime) -> None:
    """Those in which the company's phone had the last word: nobody will close them in the inbox."""
    cutoff = now - timedelta(seconds=current_profile().company.idle_seconds)
    idle = Session.objects.filter(
        state=State.HANDOFF_PENDING,
        waiting_since=None,
        phone_spoke_at__lte=cutoff,
        last_message_at__lte=cutoff,
    )

    @transaction.atomic
    def close(session_id: UUID) -> None:
        session = lock_session(session_id)
        if idle.filter(pk=session_id).exists():
            lifecycle.close_unattended(session, Why(Transition.Cause.IDLE, now))

    for_each(idle.order_by("last_message_at").values_list("pk", flat=True)[:SWEEP_LIMIT], close)
