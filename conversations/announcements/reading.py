"""Where people find announcements."""

from collections.abc import Sequence

from django.db.models import Max, Q, QuerySet

from conversations.models import Message, Session

SHOWN = 100  # in one conversation


def sent_by_programs() -> QuerySet[Message]:
    return Message.objects.filter(announcement__isnull=False)


def undelivered() -> QuerySet[Message]:
    """Those that nobody has dealt with yet."""
    return Message.objects.filter(needs_attention=True, session=None)


def thread_messages(links: Sequence[Session]) -> QuerySet[Message]:
    """A conversation's own, with the announcements made during it or since the one before."""
    first, last = links[0], links[-1]
    chat = {"contact": first.contact_id, "number": first.number_id}
    announced = sent_by_programs().filter(**chat)
    before = Session.objects.filter(**chat, closed_at__lte=first.created_at)
    if since := before.aggregate(at=Max("closed_at"))["at"]:
        announced = announced.filter(created_at__gt=since)
    if last.closed_at:
        announced = announced.filter(created_at__lte=last.closed_at)
    ids = list(announced.order_by("-pk").values_list("pk", flat=True)[:SHOWN])
    return Message.objects.filter(Q(session__in=links) | Q(pk__in=ids))
