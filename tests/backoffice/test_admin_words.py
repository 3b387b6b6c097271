"""The admin shows words where the database holds codes."""

from uuid import uuid4

from django.utils import timezone

from agents.models import Parameter, Trace
from backoffice.operations.jobs import KINDS
from core.models import Job
from core.outbox.registry import HANDLERS
from tests.support.admin_pages import signed_in
from tests.support.inbox import conversation


def test_every_kind_of_job_has_words():
    ours = {kind for kind, each in HANDLERS.items() if not each.run.__module__.startswith("tests")}
    assert ours == set(KINDS)


def test_it_names_jobs_and_filters_those_of_one_name_together(db):
    for kind in ("sac.poll_claims", "sac.poll_threads", "sales.send"):
        Job.objects.create(kind=kind, give_up_at=timezone.now())
    page = signed_in("admin").get("/admin/core/job/?kind=sac.poll_claims")
    assert page.context["cl"].result_count == 2
    assert page.text.count(">Polling Mercado Livre</a>") == 2


def test_it_gives_a_verdict_in_words(db):
    Trace.objects.create(turn=uuid4(), subject="evaluation", task="coleta", verdict="no_output")
    page = signed_in("admin").get("/admin/agents/trace/?task=coleta")
    assert ">The model gave no answer.</td>" in page.text
    assert ">Registration</td>" in page.text


def test_it_shows_an_answer_under_its_question(company):
    asked = Parameter.objects.first()
    session = conversation(
        "Bia", "CLOSED", service=asked.service.code, qualification_data={asked.key: "500"}
    )
    page = signed_in("admin").get(f"/admin/conversations/session/{session.pk}/change/")
    assert f">{asked.question}</dt>" in page.text
