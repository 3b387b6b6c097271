"""Finding and locking a message's attachment."""

from django.db.models import QuerySet

from conversations import outgoing
from conversations.customers.contacts import lock_contact
from conversations.models import Attachment, Message


def attachment_of(message_id: int) -> QuerySet[Attachment]:
    return Attachment.objects.filter(message=message_id).select_related("message__number")


def lock_attachment(message_id: int) -> Attachment | None:
    """As it is once its contact is locked; None if it was erased."""
    owner = Message.objects.filter(pk=message_id).values_list("contact", flat=True).first()
    if owner is None:
        return None
    contact = lock_contact(owner)
    if attachment := attachment_of(message_id).first():
        attachment.message.contact = contact
    return attachment


def save_and_show(attachment: Attachment) -> None:
    attachment.save()
    outgoing.touch_session(attachment.message)
