import pytest

from conversations.bot import presence
from core.models import Job
from tests.support.providers import SEND, says


@pytest.fixture
def unanswered(customer, company):
    """A message whose turn is still to come."""
    company.burst_seconds = 60
    company.save()
    customer.write()
    (message,) = customer.messages
    return message


def receipts(providers):
    return [call.json for call in providers.seen(SEND) if "typing_indicator" in call.json]


def test_it_shows_typing_once_without_a_job_even_if_refused(unanswered, providers, worker):
    providers.on("POST", SEND, (503, {"error": {"code": 2}}))
    jobs = Job.objects.count()
    presence.announce_typing(unanswered.session, unanswered)
    assert receipts(providers) == []
    worker.work()
    worker.wait(8)
    assert [receipt["message_id"] for receipt in receipts(providers)] == [unanswered.provider_id]
    assert Job.objects.count() == jobs


def test_it_drops_a_stale_indicator(unanswered, providers, worker):
    presence.announce_typing(unanswered.session, unanswered)
    worker.wait(presence.STALE_AFTER + 1)
    assert receipts(providers) == []


def test_it_shows_no_typing_after_the_reply(customer, providers, worker):
    customer.ask(triagem=says(1))
    presence.announce_typing(customer.session, customer.messages[0])
    worker.work()
    assert receipts(providers) == []


def test_it_gives_a_slow_provider_only_a_few_threads(unanswered, providers, worker, settings):
    def hold_the_call_and_ask_again(request):
        if len(receipts(providers)) < settings.LANE_THREADS["send"]:
            presence.show_typing(message_id=unanswered.pk, asked_at=float("inf"))
        return 200, {"success": True}

    providers.on("POST", SEND, hold_the_call_and_ask_again)
    presence.announce_typing(unanswered.session, unanswered)
    worker.work()
    assert len(receipts(providers)) == settings.LANE_THREADS["send"] // 4
