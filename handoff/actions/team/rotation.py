"""Round robin: a department's conversations go to its available people in turn.

Each is decided in one transaction, which locks the contact and then the candidates' availability.
The first lock makes one owner; the second makes a limit hold between two workers.
"""

from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from conversations.customers.contacts import lock_session
from conversations.models import Message, Session
from conversations.sessions.selectors import answers_by_people
from conversations.states import State
from core import outbox
from core.models import Company, Department, User
from core.work import ticks
from handoff import access, ranking
from handoff.actions import ownership
from handoff.actions.team import availability
from handoff.models import Note

JOB = "handoff.assign"
# Taking a conversation cancels the bot's queued words, such as "I will call someone".
FAREWELL = timedelta(seconds=15)
NEGLECTED = Q(state=State.HUMAN, neglected_at__isnull=False, snoozed_until=None)


def departments() -> QuerySet[Department]:
    return Department.objects.filter(active=True, assign=Department.Assign.ROUND_ROBIN)


def loads(sessions: QuerySet[Session]) -> Counter[int]:
    """What counts against a limit: all that each one has open, less what is snoozed."""
    held = sessions.filter(state=State.HUMAN, snoozed_until=None)
    return Counter(held.values_list("operator", flat=True))


def request_round() -> None:
    """Call it when a conversation or a place may have come free. The tick covers a missed one."""
    if availability.present(timezone.now()).exists():
        outbox.enqueue(JOB)


def assign_all(now: datetime) -> None:
    for_someone = Q(department__in=[d for d in departments() if _candidates(d, None, now)])
    for_owner = Q(contact__owner__in=availability.present(now).values("user"))
    due = _due(now).filter(for_someone | for_owner)
    in_order = due.alias(rank=ranking.rank(now)).order_by(*ranking.DUE_FIRST, "pk")
    full: set[int] = set()  # a long queue must not cost a lock for each of its conversations

    def offer(session: Session) -> None:
        department = session.department
        assert department is not None
        if department.pk in full and not session.contact.owner_id:
            return
        if _candidates(department, session.contact.owner_id, timezone.now()):
            assign_if_due(session.pk)
        else:
            full.add(department.pk)

    ticks.for_each(in_order.select_related("department", "contact"), offer)


def take_turn(session: Session, *, besides: Collection[int | None] = ()) -> User | None:
    """Whose turn it is; they go to the back of the line. The caller holds the contact's lock."""
    if not (department := departments().filter(pk=session.department_id or 0).first()):
        return None
    now, owner_id = timezone.now(), session.contact.owner_id
    line = availability.present(now).select_for_update().order_by("pk")
    locked = {row.pk: row for row in line}
    giver = session.previous_session.operator_id if session.previous_session else None
    in_turn = sorted(
        (pk for pk in _candidates(department, owner_id, now) if pk in locked and pk not in besides),
        # Whoever has just sent it to this queue is the last to want it.
        key=lambda pk: (
            pk == giver and bool(session.chain),
            pk != owner_id,
            locked[pk].in_line_since,
        ),
    )
    for row in map(locked.__getitem__, in_turn):
        if access.sees(row.user, session.pk):
            row.in_line_since = now
            row.save(update_fields=["in_line_since"])
            return row.user
    return None


def _candidates(department: Department, owner_id: int | None, now: datetime) -> list[int]:
    """The members, and the contact's owner, who are available and under the limit."""
    eligible = Q(user__in=department.members.all()) | Q(user=owner_id)
    people = list(availability.present(now).filter(eligible).values_list("pk", flat=True))
    if department.limit is None:
        return people
    load = loads(Session.objects.filter(operator__in=people))
    return [pk for pk in people if load[pk] < department.limit]


def _due(now: datetime) -> QuerySet[Session]:
    """Whoever answers from the company's phone gets as long to reply as any owner."""
    patience = timedelta(seconds=Company.current().neglect_seconds)
    by_phone = answers_by_people().filter(session=OuterRef("pk"), operator=None)
    on_the_phone = Q(Exists(by_phone), waiting_since__gt=now - patience)
    waiting = ranking.WAITING & ~on_the_phone
    return Session.objects.filter(waiting | NEGLECTED, department__in=departments())


@transaction.atomic
def assign_if_due(session_id: UUID) -> None:
    session, now = lock_session(session_id), timezone.now()
    if not _due(now).filter(pk=session_id).exists():
        return
    if session.state == State.HUMAN:
        _pass_neglected(session)
    elif _bot_is_speaking(session, now):
        soon = int(now.timestamp()) + 2
        outbox.enqueue(JOB, key=f"{JOB}:{soon}", delay=soon - now.timestamp())
    elif assignee := take_turn(session):
        ownership.assign(session, assignee, actor=None)


def _bot_is_speaking(session: Session, now: datetime) -> bool:
    queued = session.messages.filter(author=Message.Author.BOT, status=Message.Status.QUEUED)
    return queued.filter(created_at__gt=now - FAREWELL).exists()


def _pass_neglected(session: Session) -> None:
    """It goes round once and then stays, flagged for the supervisors, unless its owner leaves."""
    tried = {session.operator_id}
    if session.operator and session.waiting_since and availability.is_available(session.operator):
        given = session.notes.filter(kind=Note.Kind.TRANSFER, created_at__gte=session.waiting_since)
        tried.update(given.values_list("recipient", flat=True))
    if heir := take_turn(session, besides=tried):
        with translation.override(settings.LANGUAGE_CODE):
            note = _("%(name)s did not reply in time.") % {"name": session.operator}
        record = ownership.change_owner(session, heir, actor=None, author=None, note=note)
        outbox.emit("session.entrusted", note_id=record.pk)
        request_round()  # the one who lost it has room again
