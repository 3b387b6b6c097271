"""One reminder to a lead who stopped answering the bot."""

from datetime import datetime, timedelta
from functools import cache
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from agents.profile import current_profile
from conversations.courtesies.queueing import chat_of, offer
from conversations.customers.contacts import bot_may_answer, lock_session
from conversations.models import Message, Session
from conversations.states import State
from conversations.whatsapp import ADAPTERS
from core.work.ticks import for_each

Status = Message.Status
SWEEP_LIMIT = 500
# Someone who only asked a question is no lead.
_LEAD = Q(state__in=(State.QUALIFYING, State.DATA_COLLECT, State.CONFIRM)) | Q(
    state=State.TRIAGE, intent="servico"
)


def nudge_silent_leads(now: datetime) -> None:
    profile = current_profile()
    if not (seconds := profile.company.nudge_seconds):
        return
    silent = _silent_leads(now - timedelta(seconds=seconds), now)

    @cache
    def is_open(department_id: int | None) -> bool:
        return profile.schedule_of(department_id).is_open(now)

    @transaction.atomic
    def nudge(session_id: UUID) -> None:
        session = lock_session(session_id)
        if not silent.filter(pk=session_id).exists():
            return
        session.nudged_at = now
        Session.objects.filter(pk=session_id).update(nudged_at=now)
        if bot_may_answer(session.contact, session.number) and _bot_had_the_last_word(session):
            offer(session, Message.Purpose.NUDGE, profile.company.text_nudge, now)

    rows = silent.values_list("pk", Coalesce("department", "number__department"))
    for_each([pk for pk, department_id in rows if is_open(department_id)][:SWEEP_LIMIT], nudge)


def _silent_leads(since: datetime, now: datetime) -> QuerySet[Session]:
    reachable = Q(pk__in=[])
    for provider, adapter in ADAPTERS.items():
        inside = Q(customer_wrote_at__gt=now - adapter.window) if adapter.window else Q()
        reachable |= Q(number__provider=provider) & inside
    under_way = Message.objects.filter(
        Q(handled_by=Message.Handler.PENDING) | Q(status__in=(Status.QUEUED, Status.SENDING)),
        session=OuterRef("pk"),
    )
    leads = Session.objects.filter(_LEAD, reachable, last_message_at__lte=since, nudged_at=None)
    return leads.filter(~Exists(under_way)).order_by("last_message_at")


def _bot_had_the_last_word(session: Session) -> bool:
    """The app's greeting and a notice from another system do not count."""
    spoken = chat_of(session).filter(session=session).exclude(author=Message.Author.OPERATOR).last()
    return spoken is not None and spoken.author == Message.Author.BOT
