import json
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from uuid import uuid4

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from agents.briefing import Completion
from agents.codes import CODES
from agents.llm import budget
from agents.llm.health import model_trouble
from agents.llm.traces import VERDICTS
from agents.models import Service, Trace
from agents.profile import invalidate_profile
from conversations.bot.dispatcher import Verdict
from core.models import Company
from handoff.explanations import wording
from sac.models import Draft, Question
from tests.support.company import set_policy
from tests.support.providers import says
from tests.support.questions import proposes


@pytest.fixture
def read(client, ana):
    client.force_login(ana)
    return lambda url: client.get(url).content.decode()


def why(kind, row):
    return reverse(f"explanations:{kind}", args=[row.pk])


def test_it_has_words_for_every_verdict_and_code():
    assert set(Verdict) <= set(VERDICTS)
    assert {code.name for codes in CODES.values() for code in codes} == set(wording.CODES)


def test_it_shows_each_call_of_a_reply_with_its_cost(customer, read):
    set_policy(input_token_price=2, output_token_price=10)
    customer.ask(triagem=["<b>sem JSON</b>", says(1, "Como posso ajudar?")])
    link = why("message", customer.messages[-1])
    assert link in read(customer.session.get_absolute_url())
    page = read(link)
    for fact in ("&lt;b&gt;sem JSON", "NEED_MORE_INFO", "test-model", "USD 0,000300", "0,000600"):
        assert fact in page
    assert str(VERDICTS["unusable"]) in page


def test_it_names_the_rule_that_wrote_a_reply(customer, read):
    customer.reach("CONFIRM")
    assert str(wording.BY_RULE["summary_first"]) in read(why("message", customer.messages[-1]))
    set_policy(max_bot_turns=1)
    customer.ask("E agora?")
    page = read(why("message", customer.messages[-1]))
    assert str(wording.FIXED_HANDOFF) in page
    assert str(VERDICTS["too_many_turns"]) in page
    handoff = why("step", customer.session.transitions.last())
    assert handoff in read(customer.session.get_absolute_url())
    assert str(VERDICTS["too_many_turns"]) in read(handoff)


def test_it_explains_nothing_to_a_stranger(customer, client):
    customer.ask(triagem=says(1))
    assert client.get(why("message", customer.messages[-1])).status_code == 302


def test_it_explains_an_automatic_answer(store, providers, read):
    providers.script(sac_question=proposes())
    store.question()
    link = why("answer", Question.objects.get())
    assert link in read(reverse("drafts:automatic"))
    assert "detectedPattern" in read(link)


@pytest.mark.parametrize(("price", "held"), [("R$ 149,90", False), ("R$ 20,00", True)])
def test_it_names_a_post_sale_price_that_has_no_source(store, providers, read, price, held):
    providers.script(sac_post_sale=json.dumps({"answer": f"O valor foi {price}."}))
    draft = Draft.objects.get(external_id=store.message())
    assert draft.reason == ("low_confidence" if held else "post_sale_draft")
    for url in (reverse("drafts:draft", args=[draft.pk]), why("draft", draft)):
        assert (f"Preço sem fonte: {price}" in read(url)) == held


@pytest.mark.parametrize(
    ("prices", "cost"), [((None, None, None), None), ((2, 1, 8), "2.4"), ((2, None, 8), "2.8")]
)
def test_it_prices_cached_tokens_as_part_of_the_input(prices, cost):
    call = Completion("t", "m", input_tokens=10**6, cached_tokens=400_000, output_tokens=100_000)
    names = ("input_token_price", "cached_token_price", "output_token_price")
    company = Company(**dict(zip(names, prices, strict=True)))
    assert budget.cost_of(call, company) == (cost and Decimal(cost))


@pytest.fixture
def noon():
    """Far from midnight, when the budget renews."""
    with time_machine.travel(datetime(2030, 1, 10, 15, tzinfo=UTC)):
        yield


def test_it_calls_no_model_past_the_budget(noon, customer, store, providers, read):
    set_policy(daily_token_budget=110)
    assert "model-trouble" not in read(reverse("inbox:index"))
    customer.ask(triagem=says(1))
    customer.ask("Ainda aí?")
    store.question()
    store.message()
    assert len(providers.seen("/model/chat/completions")) == 1
    assert customer.session.handoff_reason == "api_failure"
    assert [draft.reason for draft in Draft.objects.all()] == ["llm_unavailable"] * 2
    page = read(customer.session.get_absolute_url())
    assert "model-trouble" in page
    assert str(VERDICTS["budget_spent"]) in page


def test_it_renews_the_budget_at_the_companys_midnight(db, django_assert_num_queries):
    evening = datetime(2030, 1, 10, 23, tzinfo=UTC)  # 20:00 in São Paulo
    Trace.objects.create(turn=uuid4(), input_tokens=100, created_at=evening)
    company = Company(daily_token_budget=100)
    assert budget.is_spent(company, evening + timedelta(hours=3, minutes=59))
    assert not budget.is_spent(company, evening + timedelta(hours=4))
    with django_assert_num_queries(0):
        assert not budget.is_spent(Company(), evening)


def test_it_warns_while_the_model_keeps_failing(new_customer, read):
    new_customer().ask(triagem=400)  # two failures: the turn, and the handoff's summary
    assert "model-trouble" not in read(reverse("inbox:index"))
    new_customer().ask(triagem=400)
    assert "model-trouble" in read(reverse("inbox:index"))
    assert model_trouble(timezone.now() + timedelta(hours=1)) is None
    new_customer().ask(triagem=says(1))
    assert "model-trouble" not in read(reverse("inbox:index"))


def test_it_quotes_catalog_prices_in_guided_mode(customer, settings, read):
    settings.MODEL = ""
    Service.objects.update(price="37,50 o metro")
    invalidate_profile()
    assert "37,50" in customer.ask("Quanto custa o banner?")
    assert "Modo guiado" in read(why("message", customer.messages[-1]))
