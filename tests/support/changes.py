"""A customer edits or deletes a message, on either provider."""

from django.db import transaction
from django.utils import timezone

from conversations import changes
from conversations.whatsapp.events import Deletion, Edit


def edit(customer, message, text, at=None, work=True):
    with transaction.atomic():
        changes.apply_edit(message.number, Edit(message.provider_id, text, at), timezone.now())
    if work:
        customer.worker.work()
    message.refresh_from_db()


def delete(customer, message):
    with transaction.atomic():
        changes.apply_deletion(message.number, Deletion(message.provider_id), timezone.now())
    customer.worker.work()
    message.refresh_from_db()
