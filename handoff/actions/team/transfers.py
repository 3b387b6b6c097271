"""Passing a conversation to a department's queue or back to the bot, and who may pass one on."""

from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import outgoing, turn_queue
from conversations.customers import contacts
from conversations.models import Message, Session, Transition
from conversations.sessions import chains, lifecycle
from conversations.sessions.lifecycle import Why
from conversations.sessions.selectors import answers_by_people, window_is_closed
from conversations.states import LostRace, State
from core import audit, outbox
from core.errors import Conflict, Invalid
from core.models import Department, Role, User
from core.text import storable
from handoff import access
from handoff.actions import closing, ownership
from handoff.models import LeadValidation, Note

MAX_NOTE_LENGTH = 4000


def require_may_transfer(session: Session, user: User) -> None:
    """Its owner may, and a supervisor once the bot has let go of it."""
    with_people = session.state in (State.HANDOFF_PENDING, State.HUMAN)
    if not (with_people and user.has_role(Role.SUPERVISOR)):
        ownership.require_owner(session, user)


def require_may_return(session: Session, user: User) -> None:
    ownership.require_owner(session, user)
    if not contacts.bot_may_answer(session.contact, session.number):
        raise Conflict("bot_off", _("The bot is off for this contact."))


@transaction.atomic
def to_department(
    session_id: UUID | str,
    *,
    user: User,
    department: str,
    note: str = "",
    last_seen_operator: str | None = None,
) -> Session:
    """Returns the linked session, which the user may no longer be allowed to see."""
    note = clean_note(note)
    session = access.lock_session(session_id, user)
    ownership.require_active(user)
    if not (target := Department.objects.filter(active=True, code=department).first()):
        raise Invalid("unknown_department", _("Choose an active department."))
    require_may_transfer(session, user)
    require_as_seen(session, last_seen_operator)
    if session.state == State.HANDOFF_PENDING and session.department_id == target.pk:
        message = _("This conversation is already waiting in %(name)s.") % {"name": target}
        raise Conflict("already_there", message)

    why = Why(Transition.Cause.TRANSFER, timezone.now(), user)
    # "I will transfer you" is no answer, so the wait runs from what the customer last asked.
    asked_at = max(filter(None, [session.customer_wrote_at, session.handed_off_at]), default=why.at)
    waiting_since, unread = session.waiting_since or asked_at, max(1, session.unread)
    successor = _hand_on(session, Session.Outcome.TRANSFERRED, why)
    successor.department, successor.waiting_since, successor.unread = target, waiting_since, unread
    successor.intent, successor.handoff_reason = session.intent, session.handoff_reason
    successor.confirmed_at, successor.reminded_at = session.confirmed_at, why.at
    if vouched := LeadValidation.objects.filter(session=session).first():
        LeadValidation.objects.create(session=successor, user=vouched.user, at=vouched.at)
    lifecycle.move(successor, State.HANDOFF_PENDING, why)
    successor.notes.create(kind=Note.Kind.TRANSFER, author=user, department=target, text=note)
    audit.record(
        "SESSION_SENT_TO_DEPARTMENT",
        actor=user,
        external_id=session.pk,
        department=target.code,
        next_session_id=str(successor.pk),
    )
    outbox.emit("session.handed_off", session_id=str(successor.pk))
    ownership.announce("session.transferred", successor)
    return successor


@transaction.atomic
def to_bot(
    session_id: UUID | str, *, user: User, last_seen_message_id: int | None = None
) -> Session:
    """The bot answers what no person has, and otherwise waits for the customer to write.

    It may change the order, so its session starts unconfirmed.
    """
    session = access.lock_session(session_id, user)
    ownership.require_active(user)
    require_may_return(session, user)
    closing.require_settled(session, last_seen_message_id)
    why = Why(Transition.Cause.RETURN, timezone.now(), user)
    owed = list(_left_unanswered(session).values_list("pk", flat=True))
    if owed and window_is_closed(session, why.at):
        raise Conflict("window_closed", _("WhatsApp's 24-hour window has closed."))

    successor = _hand_on(session, Session.Outcome.RETURNED, why)
    successor.save()
    successor.notes.create(kind=Note.Kind.RETURN, author=user)
    outgoing.cancel_bot_messages(successor, why.at)  # such as a notice of the place in the queue
    if owed:
        for_the_bot = Message.objects.filter(pk__in=owed)
        for_the_bot.update(session=successor, handled_by=Message.Handler.PENDING)
        turn_queue.schedule(session.contact, why.at, burst_seconds=0)
    audit.record(
        "SESSION_RETURNED_TO_BOT",
        actor=user,
        external_id=session.pk,
        next_session_id=str(successor.pk),
    )
    ownership.announce("session.transferred", successor)
    return successor


def _hand_on(session: Session, outcome: Session.Outcome, why: Why) -> Session:
    successor = chains.hand_on(session, outcome, why)
    session.sales_records.update(session=successor)  # one deal and one customer for the chain
    return successor


def _left_unanswered(session: Session) -> QuerySet[Message]:
    whole = chains.links(session)
    answered_up_to = answers_by_people().filter(session__in=whole).aggregate(pk=Max("pk"))["pk"]
    return Message.objects.filter(
        session__in=whole,
        handled_by=Message.Handler.PERSON,
        deleted_at=None,
        pk__gt=answered_up_to or 0,
    )


def require_as_seen(session: Session, username: str | None) -> None:
    if username is not None and session.operator and session.operator.username != username:
        message = _("This conversation went to %(name)s meanwhile.") % {"name": session.operator}
        raise LostRace("owner_changed", message)


def clean_note(note: str) -> str:
    note = storable(note).strip()
    if len(note) > MAX_NOTE_LENGTH:
        message = _("A note can have %(limit)s characters at most.") % {"limit": MAX_NOTE_LENGTH}
        raise Invalid("note_too_long", message)
    return note
