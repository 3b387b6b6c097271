from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from conversations import addresses
from conversations.models import ContactId, Message, Session
from conversations.whatsapp import ADAPTERS
from core import compiled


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


stored_message = compiled.first(with_provider_id)


def unanswered(session: Session | UUID) -> QuerySet[Message]:
    return Message.objects.filter(session=session, handled_by=Message.Handler.PENDING)
