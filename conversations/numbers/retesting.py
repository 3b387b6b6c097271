"""A number with a problem is tested again, so that its warning ends when the problem does."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction

from conversations.numbers import health
from core import outbox
from core.errors import ProviderFailure

RETEST_AFTER = timedelta(minutes=5)


def retest_troubled_numbers(now: datetime) -> None:
    testable = health.troubled_numbers().filter(problem__in=health.TESTABLE)
    due = testable.filter(last_error_at__lte=now - RETEST_AFTER)
    for number_id in list(due.values_list("pk", flat=True)):
        with transaction.atomic():
            if due.filter(pk=number_id).update(last_error_at=now):
                outbox.enqueue(
                    "whatsapp.retest", provider=f"whatsapp:{number_id}", number_id=number_id
                )


def retest(*, number_id: int) -> None:
    if number := health.troubled_numbers().filter(pk=number_id).first():
        with suppress(ProviderFailure):  # it is on the number's page, and the sweep comes again
            health.check_connection(number)
