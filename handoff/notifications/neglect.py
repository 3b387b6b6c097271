"""Telling supervisors of an owner who leaves the customer waiting, counted in business hours."""

from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest

from agents.profile import current_profile
from conversations.customers.contacts import lock_session
from conversations.models import Session
from conversations.states import State
from core import audit
from core.models import Company, Role
from core.work import ticks
from handoff.models import Note
from handoff.notifications import mail, webhooks
from handoff.notifications.events import Event
from handoff.notifications.notices import HANDOFF_NEGLECTED


def flag_neglected(now: datetime) -> None:
    company = Company.current()
    due = _due(Session.objects.all(), company, now)
    ticks.for_each(due, lambda session_id: _flag(session_id, company, now))


def _due(sessions: QuerySet[Session], company: Company, now: datetime) -> list[UUID]:
    """An owner answers only for the wait since the conversation became theirs."""
    transfers = Note.objects.filter(session=OuterRef("pk"), kind=Note.Kind.TRANSFER)
    transferred_at = Subquery(transfers.order_by("-pk").values("created_at")[:1])
    profile, limit = current_profile(), company.neglect_seconds
    rows = (
        sessions.filter(state=State.HUMAN, neglected_at=None, snoozed_until=None)
        .filter(waiting_since__lte=now - timedelta(seconds=limit))
        .annotate(
            since=Greatest(Coalesce(transferred_at, "taken_at", "waiting_since"), "waiting_since")
        )
        .values_list("pk", "since", "department")
    )
    return [
        pk
        for pk, since, department_id in rows
        if profile.schedule_of(department_id).open_seconds(since, now) >= limit
    ]


@transaction.atomic
def _flag(session_id: UUID, company: Company, now: datetime) -> None:
    session = lock_session(session_id)
    if not _due(Session.objects.filter(pk=session_id), company, now):
        return
    session.neglected_at = now
    session.save()
    audit.record(
        "SESSION_NEGLECTED", actor=None, external_id=session.pk, user_id=session.operator_id
    )
    event = Event(HANDOFF_NEGLECTED, str(session.pk), now.astimezone(UTC).isoformat())
    webhooks.queue([event])
    # A small team may have no supervisor to write to.
    supervised = mail.recipients().filter(role=Role.SUPERVISOR).exists()
    mail.queue(event, role=Role.SUPERVISOR if supervised else Role.ADMIN)
