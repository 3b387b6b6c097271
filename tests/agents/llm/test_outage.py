"""A model that is down shows in the log and to monitoring; a budget is cheap to check."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal
from uuid import uuid4

from django.db import connection
from django.urls import reverse

from agents.llm import budget, chat
from agents.models import Trace
from core.models import Company
from tests.support.company import set_policy
from tests.support.providers import says


def test_an_outage_is_logged_and_shown_until_a_call_is_answered(
    new_customer, client, root, settings, caplog
):
    def seen():
        metrics = client.get("/metrics", headers={"Authorization": "Bearer t"}).text
        return (
            client.get("/healthz?strict").json()["parts"]["model"],
            'balcao_up{part="model"} 0' in metrics,
            "HTTP 503" in client.get(reverse("operations:index")).text,
        )

    settings.METRICS_TOKEN = "t"
    client.force_login(root)
    new_customer().ask(triagem=says(1))
    assert seen() == ("ok", False, False)

    set_policy(llm_timeout_seconds=3)
    new_customer().ask(triagem=503, summary=503)

    assert seen() == ("down", True, True)
    assert client.get("/healthz").status_code == 200
    assert "triagem failed: HTTP 503" in caplog.text
    set_policy(llm_timeout_seconds=30)
    new_customer().ask(triagem=says(1))
    assert seen() == ("ok", False, False)


def test_guided_mode_has_no_model_to_watch(client, db, settings):
    settings.MODEL = ""
    assert "model" not in client.get("/healthz").json()["parts"]


def test_tokens_written_to_the_cache_cost_a_quarter_more(company, providers):
    details = {"cached_tokens": 200_000, "cache_write_tokens": 400_000}
    usage = {"prompt_tokens": 10**6, "prompt_tokens_details": details}
    body = {"choices": [{"message": {"content": "Oi"}}], "usage": usage}
    providers.on("POST", "/model/chat/completions", (200, body))
    company.input_token_price, company.cached_token_price = Decimal(2), Decimal(1)
    assert chat.complete("summary", [], timeout=20, company=company).cost == Decimal("2.0")


def test_the_budget_does_not_sum_the_whole_day_on_each_call(db):
    def note(execute, sql, params, many, context):
        bounds.extend(map(str, params))
        return execute(sql, params, many, context)

    now, bounds = datetime(2030, 1, 10, 15, 0, 10, tzinfo=UTC), []
    company = Company(daily_token_budget=100, timezone="UTC")
    Trace.objects.create(turn=uuid4(), input_tokens=60, created_at=now - timedelta(hours=5))
    assert not budget.is_spent(company, now)
    Trace.objects.create(turn=uuid4(), output_tokens=40, created_at=now)
    with connection.execute_wrapper(note):
        assert budget.is_spent(company, now + timedelta(seconds=5))
    assert not [bound for bound in bounds if "00:00:00" in bound]
    assert budget.is_spent(company, now + timedelta(hours=1))
