"""Who sees which conversations. `visible_to` is the rule, and all else here follows from it.

Whatever shows, counts or changes a conversation for a user starts from this module. One that is
out of their sight raises `DoesNotExist`, exactly as one that never existed.
"""

from typing import Any, TypeVar
from uuid import UUID

from django.db.models import (
    Case,
    Exists,
    Model,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    TextField,
    Value,
    When,
)
from django.db.models.functions import Cast, Coalesce, Replace

from conversations.customers import contacts as locks
from conversations.models import Contact, Message, Session
from conversations.send import delivery
from conversations.states import State
from core.models import Department, Role, User
from sac.models import Claim, Draft

Row = TypeVar("Row", bound=Model)


def visible_to(user: User) -> Q:
    """A condition on sessions; empty for someone who sees all.

    An operator sees their own, their departments' and those with none. Whoever sees a session
    also reads the earlier ones of its chain, but never the later ones.
    """
    if not (foreign := _foreign_departments(user)):
        return Q()
    direct = Q(operator=user) | ~Q(department__in=list(foreign))
    if closed := [pk for pk, active in foreign.items() if not active]:
        direct |= Q(department__in=closed, state=State.HANDOFF_PENDING)  # nobody is stranded
    later = Session.objects.filter(
        direct, chain=OuterRef("chain"), created_at__gt=OuterRef("created_at")
    )
    return direct | Q(Exists(later), chain__isnull=False)


def _foreign_departments(user: User) -> dict[int, bool]:
    """Those whose work is not the user's to see, and whether each is active."""
    if user.has_role(Role.SUPERVISOR):
        return {}
    return dict(Department.objects.exclude(members=user).values_list("pk", "active"))


def sees_all(user: User) -> bool:
    return not visible_to(user)


def sessions(user: User) -> QuerySet[Session]:
    return Session.objects.filter(visible_to(user))


def sees(user: User, session_id: UUID | str) -> bool:
    return sees_all(user) or sessions(user).filter(pk=session_id).exists()


def within(rows: QuerySet[Row], user: User) -> QuerySet[Row]:
    """Of rows that have a `session`, those whose session the user sees."""
    if not (rule := visible_to(user)):
        return rows
    return rows.filter(Exists(Session.objects.filter(rule, pk=OuterRef("session"))))


def messages(user: User) -> QuerySet[Message]:
    return within(Message.objects.all(), user)


def contacts(user: User) -> QuerySet[Contact]:
    """Those with a conversation that the user sees, or with none at all."""
    if not (rule := visible_to(user)):
        return Contact.objects.all()
    # Asked of each contact: given EXISTS or IN, the database would first list every session.
    own = Session.objects.filter(contact=OuterRef("pk"))
    seen = own.values(seen=Case(When(rule, then=True), default=False)).order_by("-seen")
    return Contact.objects.filter(Coalesce(Subquery(seen[:1]), True))


def in_stores(rows: QuerySet[Row], user: User) -> QuerySet[Row]:
    """Of Mercado Livre's rows, which have an `account`, those of the stores that the user sees."""
    hidden = [pk for pk, active in _foreign_departments(user).items() if active]
    return rows.exclude(account__department__in=hidden) if hidden else rows


def sees_stores_of(user: User, department_id: int | None) -> bool:
    return department_id is None or not _foreign_departments(user).get(department_id)


def drafts(user: User) -> QuerySet[Draft]:
    return in_stores(Draft.objects.all(), user)


def claims(user: User) -> QuerySet[Claim]:
    return in_stores(Claim.objects.all(), user)


def without_hidden(rows: QuerySet[Row], user: User, field: str) -> QuerySet[Row]:
    """For records such as traces, whose text `field` may hold a session's id."""
    if sees_all(user):
        return rows
    # SQLite stores a UUID without its dashes, and PostgreSQL prints it with them.
    dash, text = Value("-"), TextField()
    hidden = Session.objects.exclude(pk__in=sessions(user))
    ids = hidden.values(bare=Replace(Cast("pk", text), dash, output_field=text))
    named: QuerySet[Any] = rows.alias(bare=Replace(field, dash, output_field=text))
    return named.exclude(bare__in=ids)


def lock_session(session_id: UUID | str, user: User) -> Session:
    """Checked under the lock, so that it cannot leave the user's sight before they act."""
    session = locks.lock_session(session_id)
    if not sees(user, session_id):
        raise Session.DoesNotExist
    return session


def lock_message(message_id: int, user: User) -> Message:
    message = delivery.lock_message(message_id)
    if not (sees_all(user) or messages(user).filter(pk=message_id).exists()):
        raise Message.DoesNotExist
    return message
