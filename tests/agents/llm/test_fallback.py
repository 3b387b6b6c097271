"""A second model answers when the first is down, refuses or hangs."""

import threading
import time
from decimal import Decimal

import pytest
from django.core.cache import cache
from django.urls import reverse

from agents.llm import chat, failover
from agents.models import Trace
from tests.support.company import set_policy
from tests.support.providers import HANG_UP, says

FIRST, SPARE = "/model/chat/completions", "/spare/chat/completions"
KEY = "sk-first"


def answer(text):
    usage = {"prompt_tokens": 100, "completion_tokens": 10}
    return 200, {"choices": [{"message": {"content": text}}], "usage": usage}


@pytest.fixture(autouse=True)
def _spare(providers, settings):
    settings.OPENAI_API_KEY, settings.MODEL_OPTIONS = KEY, {"temperature": 0.2}
    settings.FALLBACK_MODEL, settings.FALLBACK_BASE_URL = "reserva", f"{providers.url}/spare"
    providers.on("POST", FIRST, answer("Primeiro"))
    providers.on("POST", SPARE, answer("Reserva"))


@pytest.fixture
def hang(providers):
    """The first model answers nothing until the event is set."""
    released = threading.Event()
    providers.on("POST", FIRST, lambda _: released.wait(60) and answer("Atrasado"))
    yield released
    released.set()


def ask(timeout=30, **options):
    return chat.complete("summary", [], timeout=timeout, **options)


def test_it_is_not_asked_while_the_first_answers(providers):
    assert (ask().model, providers.seen(SPARE)) == ("test-model", [])


@pytest.mark.parametrize(
    "failure",
    [
        (503, {}),
        (429, {}, {"Retry-After": "600"}),
        (401, {}),
        (402, {}),
        (200, {"choices": [{"message": {"refusal": "Não."}}]}),
        HANG_UP,
    ],
)
def test_it_answers_when_the_first_fails(providers, caplog, failure):
    providers.on("POST", FIRST, failure)
    call = ask()
    assert (call.model, call.output, call.failure) == ("reserva", "Reserva", "")
    assert "reserva answered the call summary in place of test-model" in caplog.text


def test_it_answers_within_the_timeout_when_the_first_hangs(hang):
    assert ask(timeout=6).output == "Reserva"


def test_a_late_first_answer_still_serves_when_the_fallback_is_down(providers, hang):
    providers.on("POST", SPARE, lambda _: hang.set() or (401, {}))
    assert ask(timeout=6).output == "Atrasado"


def test_a_model_known_to_be_down_is_not_asked_each_time(providers):
    providers.on("POST", FIRST, (503, {}))
    assert [ask().output for _ in range(3)] == ["Reserva"] * 3
    assert len(providers.seen(FIRST)) == 1
    providers.on("POST", FIRST, answer("Primeiro"))
    providers.on("POST", SPARE, (503, {}))
    assert ask().output == "Primeiro"


def test_one_refusal_does_not_count_as_an_outage(providers):
    providers.on("POST", FIRST, (400, {}), times=1)
    assert [ask().output, ask().output] == ["Reserva", "Primeiro"]


def test_the_first_returns_without_anybody_waiting_for_it(providers, hang):
    providers.on("POST", FIRST, (503, {}), times=1)
    ask()
    cache.delete(failover.RECHECKED)
    assert ask().output == "Reserva"
    hang.set()
    while cache.get(failover.DOWN):
        time.sleep(0.01)
    assert ask().model == "test-model"


def test_when_both_fail_each_cause_names_its_own_setting(providers):
    providers.on("POST", f"{FIRST}|{SPARE}", (401, {}))
    assert ask().detail == (
        "HTTP 401. Check OPENAI_API_KEY. "
        "The fallback model: HTTP 401. Check BALCAO_FALLBACK_API_KEY."
    )


def test_both_are_retried(providers):
    providers.on("POST", FIRST, (401, {}))
    providers.on("POST", SPARE, (503, {}), times=1)
    assert ask().output == "Reserva"


@pytest.mark.parametrize(("own_key", "sent"), [("", "no-key"), ("sk-spare", "sk-spare")])
def test_the_firsts_key_and_options_never_go_to_another_address(providers, settings, own_key, sent):
    settings.FALLBACK_API_KEY, settings.FALLBACK_MODEL_OPTIONS = own_key, {"top_p": 1}
    providers.on("POST", FIRST, (503, {}))
    ask()
    (request,) = providers.seen(SPARE)
    assert request.headers["Authorization"] == f"Bearer {sent}"
    assert request.json == {"model": "reserva", "messages": [], "top_p": 1}


def test_with_no_address_of_its_own_it_shares_the_firsts(providers, settings):
    settings.FALLBACK_BASE_URL = ""
    providers.on("POST", FIRST, (503, {}), times=1)
    assert ask().model == "reserva"
    assert providers.seen(FIRST)[-1].headers["Authorization"] == f"Bearer {KEY}"


def test_the_same_model_elsewhere_is_told_apart(providers, settings):
    settings.FALLBACK_MODEL = settings.MODEL
    providers.on("POST", FIRST, (503, {}))
    assert ask().model == "test-model (fallback)"
    assert providers.seen(SPARE)[0].json["model"] == "test-model"


def test_customers_are_answered_and_the_team_sees_by_which(new_customer, providers, client, root):
    set_policy(input_token_price=Decimal(2))
    providers.on("POST", FIRST, (503, {}))
    providers.on("POST", SPARE, answer(says(1, "Olá!")))
    for customer in (new_customer(), new_customer(), new_customer()):
        customer.ask()
        assert customer.received == ["Olá!"]
    assert list(Trace.objects.values_list("model", "cost")) == [("reserva", None)] * 3
    parts = client.get("/healthz").json()["parts"]
    assert (parts["model"], parts["first_model"]) == ("ok", "down")
    client.force_login(root)
    assert (
        "O modelo reserva está respondendo: reserva" in client.get(reverse("operations:index")).text
    )
    assert 'pelo modelo reserva";"3"' in client.get("/reports/cost.csv").text
