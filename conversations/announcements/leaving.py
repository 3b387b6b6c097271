"""Sends an announcement whose turn has come, at most once, and never ahead of a reply."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import outgoing
from conversations.announcements import line
from conversations.customers import consent, recipients
from conversations.models import Announcement, Message
from conversations.send import delivery, sending
from core.errors import TemporaryFailure

RETRY_FOR = timedelta(hours=1)  # nobody is waiting for it in a chat, so it outlasts a throttle
LONGEST_RETRY = timedelta(minutes=1)


def send(*, message_id: int) -> None:
    found = Announcement.objects.select_related("number").filter(message=message_id).first()
    if found is None:
        return  # erased
    if message := _begin(message_id):
        session = recipients.session_at(found.phone, message.contact, found.number)
        closed = recipients.needs_template(found.number, session, timezone.now())
        to = session.reply_to if session else found.phone
        sending.carry_out(message, found.number, to=to, window_closed=closed)
    line.move(found.number_id, timezone.now())


@transaction.atomic
def _begin(message_id: int) -> Message | None:
    message = delivery.lock_message(message_id)
    if message.status != Message.Status.QUEUED:
        return None
    contact = message.contact
    if not consent.allows(contact, message.purpose):
        outgoing.withdraw(contact.pk, contact.messages.filter(pk=message_id), *consent.reason())
        return None
    if outgoing.is_busy(contact.pk):
        raise TemporaryFailure("busy", _("Another message to this customer is leaving first."))
    message.status, message.status_at = Message.Status.SENDING, timezone.now()
    message.save(update_fields=["status", "status_at"])
    outgoing.touch_session(message)
    return message
