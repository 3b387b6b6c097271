"""A customer edits, deletes or quotes a message."""

from django.db import transaction
from django.utils import timezone

from conversations.receive import edits
from conversations.whatsapp.events import Deletion, Edit
from tests.support.customer import cloud_body, post_webhook


def edit(customer, message, text, at=None, work=True):
    with transaction.atomic():
        edits.apply_edit(message.number, Edit(message.provider_id, text, at), timezone.now())
    if work:
        customer.worker.work()
    message.refresh_from_db()


def delete(customer, message):
    with transaction.atomic():
        edits.apply_deletion(message.number, Deletion(message.provider_id), timezone.now())
    customer.worker.work()
    message.refresh_from_db()


def write_with(customer, text, **extra):
    """A text with a quote's `context` or an ad's `referral`."""
    value = customer.value(text)
    value["messages"][0] |= extra
    assert post_webhook(cloud_body(value)).status_code == 200
    customer.worker.work()
