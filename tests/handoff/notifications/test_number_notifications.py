from django.utils import timezone

from conversations.models import Number
from conversations.numbers import health
from conversations.whatsapp.events import Health
from tests.support.providers import SEND, says

EXPIRED = (401, {"error": {"code": 190, "message": "Session has expired"}})


def problems(hook):
    return [call.body for call in hook.received if call.body["type"] == "number.problem"]


def report(problem):
    health.record(Number.objects.get(instance="principal"), Health(problem), timezone.now())


def test_it_tells_the_team_once_however_many_sends_fail(new_customer, providers, hook, smtp):
    providers.on("POST", SEND, EXPIRED)
    providers.script(triagem=[says(1), says(1)])
    for _ in range(2):
        new_customer().write()
    [told] = problems(hook)
    assert told["data"] == {"instance": "principal", "problem": "credentials"}
    assert "principal não consegue enviar" in told["text"]


def test_it_tells_them_again_when_the_problem_returns(company, hook, smtp, work):
    for problem in ("disconnected", "disconnected", "", "disconnected"):
        report(problem)
        work()
    assert len({told["id"] for told in problems(hook)}) == len(smtp.received) == 2


def test_it_says_nothing_of_a_problem_that_has_already_ended(company, hook, work):
    report("disconnected")
    report("")
    work()
    assert not hook.received
