import io
import json
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.management import CommandError, call_command

from agents import instructions
from agents.models import Trace
from backoffice.models import Case
from conversations.models import Contact
from core.models import Job
from tests.support.company import set_policy
from tests.support.providers import says

CASES = """
- {name: saudação, tags: [jornada], messages: [Oi], expect: {state: TRIAGE}}
- {name: pessoa, messages: [Quero uma pessoa, Alô], expect: {state: HANDOFF_PENDING}}
"""


@pytest.fixture(autouse=True)
def _in_english(settings):
    settings.LANGUAGE_CODE = "en"


@pytest.fixture
def file(company, tmp_path):
    (path := tmp_path / "cases.yaml").write_text(CASES, encoding="utf-8")
    return path


def evaluate(*arguments):
    out = io.StringIO()
    call_command("evaluate", *map(str, arguments), "--json", stdout=out, stderr=io.StringIO())
    return json.loads(out.getvalue())


def test_it_passes_a_case_only_if_every_trial_passes(file, providers):
    providers.script(triagem=[says(1), says(3), says(3), says(3)])
    report = evaluate(file, "-k", 2)
    assert (report["pass_k"], report["pass_rate"], report["answered"]) == (0.5, 0.75, 4)
    assert (report["calls"], report["input_tokens"], report["output_tokens"]) == (4, 400, 40)
    assert report["results"][0]["causes"] == {
        "Final state: expected “Triage”, got “Waiting for a person”.": 1
    }
    assert set(Trace.objects.values_list("subject", "contact_id")) == {("evaluation", None)}
    assert not Contact.objects.exists()
    assert not Job.objects.exists()


def test_it_gives_no_credit_for_a_handoff_that_a_failing_model_caused(file, providers):
    providers.script(triagem=400)
    report = evaluate(file, "-k", 2, "--only", "PESSOA", "--jobs", 2)
    assert (report["cases"], report["pass_rate"], report["answered"]) == (1, 0, 2)


def test_it_tells_what_a_draft_changed_and_reuses_the_published_run(file, providers, sofia):
    with pytest.raises(CommandError, match="No draft"):
        evaluate(file, "--draft")
    standing = instructions.standing_of("triagem")
    instructions.save_draft("triagem", "Encaminhe sempre.", sofia, seen=standing.stamp)
    providers.script(triagem=lambda call: says(3 if "Encaminhe sempre." in call.text else 1))
    report = evaluate(file, "-k", 1, "--draft")
    assert (report["fixed"], report["broken"]) == (["pessoa"], ["saudação"])

    before = len(providers.model_calls())
    assert evaluate(file, "-k", 1, "--draft") == report
    assert len(providers.model_calls()) - before == report["calls"]


def test_it_fails_below_the_minimum(file, providers):
    providers.script(triagem=says(1))
    assert evaluate(file, "-k", 1, "--min-pass", 0.5)["pass_k"] == 0.5
    with pytest.raises(CommandError, match="min-pass"):
        evaluate(file, "-k", 1, "--min-pass", 0.6)


@time_machine.travel(datetime(2030, 1, 10, 15, tzinfo=UTC))  # the budget renews at midnight
def test_it_stops_when_the_budget_is_spent(file, providers):
    providers.script(triagem=says(1))
    evaluate(file, "-k", 1)
    set_policy(daily_token_budget=100)
    with pytest.raises(CommandError, match="budget"):
        evaluate(file, "-k", 1)


def test_it_leaves_the_customers_their_budget(file, providers, customer):
    providers.script(triagem=says(1))
    evaluate(file, "-k", 1)
    set_policy(daily_token_budget=100)
    customer.ask(triagem=says(1))
    assert customer.session.state == "TRIAGE"


def test_it_needs_no_budget_in_guided_mode(file, providers, settings):
    providers.script(triagem=says(1))
    evaluate(file, "-k", 1)
    set_policy(daily_token_budget=100)
    settings.MODEL = ""
    assert evaluate(file, "-k", 1)["pass_k"]


def test_it_imports_by_name_and_runs_only_active_cases(file, settings):
    settings.MODEL = ""
    call_command("import_cases", file)
    Case.objects.filter(name="saudação").update(active=False)
    call_command("import_cases", file)
    report = evaluate("-k", 1)
    assert Case.objects.count() == 2
    assert (report["model"], report["cases"], report["pass_k"]) == ("guided", 1, 1)


def test_it_imports_nothing_from_a_file_with_a_bad_case(file):
    file.write_text(CASES + "- {name: vazio}", encoding="utf-8")
    with pytest.raises(CommandError, match=r"case 3 \(vazio\)"):
        call_command("import_cases", file)
    assert not Case.objects.exists()


def test_it_takes_no_run_that_the_provider_failed_as_a_baseline(file, providers, sofia):
    providers.script(triagem=400)
    evaluate(file, "-k", 1)
    standing = instructions.standing_of("triagem")
    instructions.save_draft("triagem", "Encaminhe sempre.", sofia, seen=standing.stamp)

    providers.script(triagem=lambda call: says(3) if "Encaminhe sempre." in call.text else 400)
    report = evaluate(file, "-k", 1, "--draft")
    assert (report["fixed"], report["not_compared"]) == ([], ["saudação", "pessoa"])

    providers.script(triagem=lambda call: says(3 if "Encaminhe sempre." in call.text else 1))
    report = evaluate(file, "-k", 1, "--draft")
    assert (report["broken"], report["not_compared"]) == (["saudação"], [])
