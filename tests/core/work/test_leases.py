"""A dead worker's work resumes when its lease runs out, and not a tick later."""

from datetime import timedelta
from uuid import uuid4

import pytest
import time_machine
from django.utils import timezone

from conversations.models import Contact
from core.models import Job
from tests.support.providers import says


@pytest.mark.parametrize(("lane", "held"), [("model", Contact), ("send", Job)])
@pytest.mark.parametrize(("renewed", "replies"), [(False, ["Resposta."]), (True, [])])
def test_work_resumes_between_ticks(customer, providers, worker, lane, held, renewed, replies):
    providers.script(triagem=says(1))
    worker.jammed = {lane}
    customer.write()
    worker.lose_everything()
    worker.jammed = set()
    runs_out = timezone.now() + timedelta(seconds=8)
    held.objects.update(lease_token=uuid4(), lease_until=runs_out)

    worker.wait(3)
    assert customer.received == []
    if renewed:
        held.objects.update(lease_until=runs_out + timedelta(seconds=15))
    with time_machine.travel(runs_out + timedelta(seconds=1)):
        worker.work()

    assert customer.received == replies
