"""The lists of the inbox. A new list is one more entry of `TABS`."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import BigIntegerField, F, Q
from django.db.models.expressions import OrderBy
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from conversations.models import Message, Session
from conversations.sessions.chains import HANDED_ON
from conversations.states import ACTIVE_STATES, BOT_STATES, State
from core.models import Role, User
from handoff import access, mentions
from handoff.ranking import DUE_FIRST, PENDING, WAITING

PAGE_ROWS = 40
MAX_ROWS = 400

PROBLEMS = Message.objects.filter(needs_attention=True).order_by()
# Someone answered from the company's phone, so the customer is not waiting.
ON_THE_PHONE = PENDING & Q(waiting_since__isnull=True)


def owned_by(user_id: int) -> Q:
    """Kept off the operator's index, which leads through all that they have ever closed."""
    return Q(Exact(Coalesce("operator", 0, output_field=BigIntegerField()), user_id))


def _to_do(user: User) -> Q:
    return WAITING | (Q(state=State.HUMAN, waiting_since__isnull=False) & owned_by(user.pk))


def _needing_attention(user: User) -> Q:
    ids = PROBLEMS.values("session")
    if not user.has_role(Role.SUPERVISOR):
        return Q(pk__in=ids)
    neglected = Session.objects.filter(state=State.HUMAN, neglected_at__isnull=False)
    return Q(pk__in=ids.union(neglected.values("pk")))  # an OR would read every session


@dataclass(frozen=True)
class Queue:
    key: str
    label: StrOrPromise
    icon: str
    when_empty: StrOrPromise
    condition: Callable[[User], Q]
    order: tuple[OrderBy, ...] = (F("last_message_at").desc(),)
    primary: bool = False
    with_drafts: bool = False
    occasional: bool = False  # its tab shows only while it holds something


TABS = (
    Queue(
        "todo",
        _("To do"),
        "check-circle",
        _("Nobody is waiting for you. New work appears here by itself."),
        _to_do,
        DUE_FIRST,
        primary=True,
        with_drafts=True,
    ),
    Queue(
        "waiting",
        _("Waiting"),
        "check-circle",
        _("Nobody is waiting for a person."),
        lambda user: WAITING,
        DUE_FIRST,
        primary=True,
    ),
    Queue(
        "mine",
        _("Mine"),
        "user",
        _("Conversations that you take over appear here."),
        lambda user: Q(state=State.HUMAN, snoozed_until=None) & owned_by(user.pk),
        DUE_FIRST,
        primary=True,
    ),
    Queue(
        "bot",
        _("With the bot"),
        "bot",
        _("The bot is not talking to anyone right now."),
        lambda user: Q(state__in=(State.NEW, *BOT_STATES)),
    ),
    Queue(
        "colleagues",
        _("With colleagues"),
        "users",
        _("Your colleagues have no open conversations."),
        lambda user: (Q(state=State.HUMAN) & ~Q(operator=user)) | ON_THE_PHONE,
    ),
    Queue(
        "attention",
        _("Attention"),
        "alert",
        _("Conversations with a message that may not have arrived appear here."),
        _needing_attention,
    ),
    Queue(
        "abandoned",
        pgettext_lazy("conversations", "Abandoned"),
        "moon",
        _("Customers who stop answering the bot appear here."),
        lambda user: Q(state=State.HANDOFF_PENDING, abandoned=True),
    ),
    Queue(
        "closed",
        pgettext_lazy("conversations", "Closed"),
        "archive",
        _("No conversation has been closed yet."),
        # Negated, so that the database walks `updated_at` and stops at the page's end.
        lambda user: ~Q(state__in=ACTIVE_STATES) & ~HANDED_ON,
        (F("updated_at").desc(),),
    ),
    Queue(
        "snoozed",
        pgettext_lazy("conversations", "Snoozed"),
        "clock",
        _("Conversations that you snooze wait here."),
        lambda user: Q(state=State.HUMAN, snoozed_until__isnull=False) & owned_by(user.pk),
        (F("snoozed_until").asc(),),
        occasional=True,
    ),
    Queue(
        "mentions",
        _("Mentions"),
        "at",
        _("Conversations in which a colleague mentions you appear here."),
        lambda user: Q(pk__in=mentions.listed(user).values("note__session")),
        (F("mentioned").desc(), F("updated_at").desc()),
        occasional=True,
    ),
)
DRAFTS = Queue(
    "drafts",
    _("Drafts"),
    "check-circle",
    _("No buyer is waiting for a person."),
    lambda user: Q(pk__in=[]),
    with_drafts=True,
)
QUEUES = {queue.key: queue for queue in (*TABS, DRAFTS)}
TO_DO = QUEUES["todo"]


def home_of(session_id: object, user: User) -> Queue:
    """The list to show beside a conversation that was opened by its bare address."""
    session = access.sessions(user).filter(Q(pk=session_id))
    homes = (queue for queue in TABS if session.filter(queue.condition(user)).exists())
    return next(homes, TO_DO)
