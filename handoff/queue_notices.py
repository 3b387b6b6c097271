"""Telling a waiting customer who wrote where they stand in the queue.

A handoff or a customer's message sets `notice_due_at`, so the sweep reads only those sessions. It
then sends the notice, puts the time off, or clears it.
"""

import math
from datetime import datetime, timedelta
from functools import cache
from statistics import quantiles
from uuid import UUID

from django.db import transaction
from django.db.models import F

from agents.profile import Profile, current_profile
from conversations.courtesies.queueing import chat_of, is_with_a_person, offer
from conversations.customers.contacts import bot_may_answer, lock_session
from conversations.models import Message, Session
from conversations.states import State
from core.hours import Schedule
from core.models import Company
from core.work.ticks import for_each
from handoff.ranking import waiting_in_order

SWEEP_LIMIT = 500
RECENT = timedelta(hours=1)
ENOUGH_WAITS = 5


def tell_those_waiting(now: datetime) -> None:
    profile = current_profile()
    due = Session.objects.filter(notice_due_at__lte=now)

    @cache
    def places(department_id: int | None) -> dict[UUID, int]:
        queue = waiting_in_order().filter(department=department_id).values_list("pk", flat=True)
        return {pk: place for place, pk in enumerate(queue, 1)}

    @cache
    def waits(department_id: int | None) -> list[float]:
        return _recent_waits(department_id, profile.schedule_of(department_id), now)

    @transaction.atomic
    def tell(session_id: UUID) -> None:
        session = lock_session(session_id)
        due_at = _due_at(session, profile, now)
        if due_at is None or due_at > now:
            due.filter(pk=session_id).update(notice_due_at=due_at)
        elif place := places(session.department_id).get(session_id):  # else on the next sweep
            session.notice_due_at = None
            due.filter(pk=session_id).update(notice_due_at=None)
            schedule = profile.schedule_of(session.department_id)
            waited = schedule.open_seconds(session.waiting_since or now, now)
            minutes = _minutes_left(waits(session.department_id), place, waited)
            offer(session, Message.Purpose.WAITING, _text(profile.company, place, minutes), now)

    for_each(due.order_by("notice_due_at").values_list("pk", flat=True)[:SWEEP_LIMIT], tell)


def _due_at(session: Session, profile: Profile, now: datetime) -> datetime | None:
    """None if no notice is owed until the customer writes again."""
    if session.state != State.HANDOFF_PENDING or not session.waiting_since or session.abandoned:
        return None
    if is_with_a_person(session) or not bot_may_answer(session.contact, session.number):
        return None
    chat = chat_of(session)
    ours = chat.exclude(author=Message.Author.CUSTOMER).exclude(details__has_key="automatic").last()
    if not chat.filter(handled_by=Message.Handler.PERSON, pk__gt=ours.pk if ours else 0).exists():
        return None
    told = chat.filter(session=session, purpose=Message.Purpose.WAITING).count()
    interval = timedelta(seconds=profile.company.queue_notice_seconds * 2**told)
    opening = profile.schedule_of(session.department_id).next_opening(now)
    if opening != now:
        return opening and opening + interval
    queued_at = session.handed_off_at or session.waiting_since
    return max(queued_at, ours.created_at if ours else queued_at) + interval


def _recent_waits(department_id: int | None, schedule: Schedule, now: datetime) -> list[float]:
    """In open seconds, of those who were really queued and have just been answered."""
    answered = Session.objects.filter(
        updated_at__gte=now - RECENT,  # implied by the next one, but indexed
        first_reply_at__gte=now - RECENT,
        department=department_id,
        operator__isnull=False,
        taken_at__gt=F("handed_off_at"),
    )
    spans = answered.values_list("handed_off_at", "first_reply_at")
    return [schedule.open_seconds(start, end) for start, end in spans if start and end]


def _minutes_left(waits: list[float], place: int, waited: float) -> int | None:
    """None with few waits to go by, more people ahead than that, or a wait already longer."""
    if len(waits) < max(ENOUGH_WAITS, place):
        return None
    minutes = math.ceil((quantiles(waits, method="inclusive")[-1] - waited) / 60)
    if minutes <= 0:
        return None
    return minutes if minutes < 5 else math.ceil(minutes / 5) * 5


def _text(company: Company, place: int, minutes: int | None) -> str:
    text = company.text_waiting.replace("{position}", str(place))
    if minutes is None:
        return text
    wait = "1 minuto" if minutes == 1 else f"{minutes} minutos"
    return f"{text} {company.text_expected_wait.replace('{wait}', wait)}"
