from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from conversations import addresses
from conversations.models import ContactId, Message, Session
from conversations.whatsapp import ADAPTERS


def sessions_of(address: str) -> QuerySet[Session]:
    """By any of a contact's ids, in any spelling."""
    ids = ContactId.objects.filter(key__in=addresses.typed_keys(address))
    return Session.objects.filter(contact__in=ids.values("contact"))


def current_phone(session: Session) -> str:
    """`phone_number` never changes, but a customer can change number, or show one only later."""
    return addresses.phone_of(session.reply_to) or session.contact.phone


def window_closes_at(session: Session) -> datetime | None:
    """Until when the provider accepts free text. None if it sets no limit."""
    adapter = ADAPTERS.get(session.number.provider)
    if adapter is None or adapter.window is None:
        return None
    if session.customer_wrote_at is None:
        return session.created_at
    return session.customer_wrote_at + adapter.window


def window_is_closed(session: Session, now: datetime) -> bool:
    closes_at = window_closes_at(session)
    return closes_at is not None and closes_at <= now


def with_provider_id(number_id: int, provider_id: str) -> QuerySet[Message]:
    # The first condition lets the database use the partial index.
    found = Message.objects.filter(provider_id__gt="", provider_id=provider_id, number=number_id)
    return found.order_by()


def unanswered(session: Session | UUID) -> QuerySet[Message]:
    return Message.objects.filter(session=session, handled_by=Message.Handler.PENDING)


def answers_by_people() -> QuerySet[Message]:
    """From the inbox or the company's phone; not a reaction, a greeting or another program's."""
    return (
        Message.objects.filter(author=Message.Author.OPERATOR)
        .exclude(status__in=(Message.Status.CANCELLED, Message.Status.FAILED))
        .exclude(kind=Message.Kind.REACTION)
        .exclude(details__has_any_keys=["automatic", "via_api"])
    )


def as_written(messages: Iterable[Message]) -> list[Message]:
    """In the provider's order, since webhooks overtake each other.

    Our clock is never compared with the provider's: a message of ours stays below all that had
    arrived before it, and messages of the same second stay as they arrived.
    """
    placed, latest = [], 0
    for message in sorted(messages, key=lambda message: message.pk):
        second = int(message.details.get("sent_at") or latest)
        latest = max(latest, second)
        placed.append((second, message))
    return [message for _second, message in sorted(placed, key=lambda pair: pair[0])]


def quoted_by(reply: Message) -> Message | None:
    """What it quotes, unless the customer has deleted that since."""
    if not reply.refers_to:
        return None
    originals = with_provider_id(reply.number_id, reply.refers_to)
    return originals.filter(contact=reply.contact_id, deleted_at=None).first()
