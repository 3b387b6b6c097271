"""A customer who asked for a person, and leaves the menu of departments unanswered."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from agents.guided.departments import ASK
from agents.profile import current_profile
from conversations.customers.contacts import bot_may_answer, lock_session
from conversations.models import Message, Session, Transition
from conversations.sessions import handoffs
from conversations.sessions.lifecycle import Why
from conversations.sessions.selectors import unanswered, window_is_closed
from conversations.states import BOT_STATES
from core.reasons import HandoffReason
from core.work.ticks import for_each

PATIENCE_SECONDS = 120


def at_the_menu() -> QuerySet[Session]:
    """Those in which it is the last thing that an agent said."""
    said = Subquery(_by_agents().filter(session=OuterRef("pk")).values("text")[:1])
    return Session.objects.filter(state__in=BOT_STATES).alias(said=said).filter(said__contains=ASK)


def queue_the_undecided(now: datetime) -> None:
    """They wait like anyone who asked for a person: they have not abandoned the conversation."""
    profile = current_profile()
    if not profile.departments:
        return
    patience = timedelta(seconds=min(PATIENCE_SECONDS, profile.company.idle_seconds))
    undecided = at_the_menu().filter(last_message_at__lte=now - patience)

    @transaction.atomic
    def queue(session_id: UUID) -> None:
        session = lock_session(session_id)
        if not undecided.filter(pk=session_id).exists() or unanswered(session).exists():
            return
        after_sales = session.intent == HandoffReason.AFTER_SALES
        reason = HandoffReason.AFTER_SALES if after_sales else HandoffReason.CUSTOMER_REQUEST
        menu = _by_agents().filter(session=session)[0]
        handoffs.hand_off(session, reason, Why(Transition.Cause.AGENT, now, turn=menu.turn))
        if bot_may_answer(session.contact, session.number) and not window_is_closed(session, now):
            handoffs.tell_customer(session, now)

    for_each(undecided.order_by("last_message_at").values_list("pk", flat=True), queue)


def _by_agents() -> QuerySet[Message]:
    """Newest first. A fixed text, such as a nudge, has no action code."""
    return Message.objects.filter(author=Message.Author.BOT, code__isnull=False).order_by("-pk")
