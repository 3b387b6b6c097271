"""What is due first: one order for the inbox's lists and for "take the next"."""

from datetime import datetime, timedelta

from django.db.models import Case, F, Q, QuerySet, When
from django.utils import timezone

from conversations.models import Number, Session
from conversations.states import State

WINDOW = timedelta(hours=24)  # the Cloud API's; Evolution sets none
CLOSING = timedelta(hours=4)  # how much of the window is left when it starts to rank first

# A lower rank is due sooner. Drafts share the scale, so that both sort into one list.
WINDOW_CLOSING, CONFIRMED_LEAD, ORDINARY, BACKLOG, ANSWERED = range(5)

PENDING = Q(state=State.HANDOFF_PENDING, abandoned=False)
WAITING = PENDING & Q(waiting_since__isnull=False)
DUE_FIRST = (F("rank").asc(), F("waiting_since").asc(), F("last_message_at").desc())


def rank(now: datetime) -> Case:
    closing = Q(
        number__in=Number.objects.filter(provider=Number.Provider.CLOUD),
        customer_wrote_at__gt=now - WINDOW,
        customer_wrote_at__lte=now - WINDOW + CLOSING,
    )
    return Case(
        When(waiting_since__isnull=True, then=ANSWERED),
        When(closing, then=WINDOW_CLOSING),
        When(confirmed_at__isnull=False, then=CONFIRMED_LEAD),
        default=ORDINARY,
    )


def waiting_in_order() -> QuerySet[Session]:
    """The handoffs that nobody has taken, the one due first on top."""
    waiting = Session.objects.filter(WAITING).alias(rank=rank(timezone.now()))
    return waiting.order_by(*DUE_FIRST, "pk")
