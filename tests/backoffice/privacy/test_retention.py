from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session as Login
from django.utils import timezone

from agents.models import Trace
from backoffice.privacy.retention import apply_retention
from conversations.models import Attachment, Contact, WebhookItem
from core.models import Company, Job
from handoff.actions import closing
from sac.drafts import actions as drafts
from sac.models import Draft, Thread
from tests.sac.post_sale import drafted
from tests.support.admin_pages import signed_in
from tests.support.media import hosted
from tests.support.meli import Store


def run(days):
    apply_retention(timezone.now() + timedelta(days=days))


@pytest.fixture
def files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: [path for path in tmp_path.rglob("*") if path.is_file()]


def with_picture(customer, operator):
    customer.reach("HUMAN", operator).write(**hosted(customer.providers, "image", "image/png"))
    return customer


def test_the_defaults_lose_no_conversation(customer, ana, root, files):
    closing.force_close(with_picture(customer, ana).session.pk, user=root, reason="Teste")
    customer.worker.work()
    customer.post("Ainda na fila")
    signed_in("operator")
    messages, traces = customer.messages, Trace.objects.count()
    run(29)
    assert WebhookItem.objects.count() == 3
    assert Job.objects.filter(status="done").exists()
    run(31)
    assert WebhookItem.objects.get().status == "pending"
    assert not Job.objects.filter(status="done").exists()
    assert not Login.objects.exists()
    assert Trace.objects.exclude(output="").exists()
    run(3650)
    assert Trace.objects.filter(output="").count() == traces
    assert (customer.messages, len(files())) == (messages, 1)


def test_it_keeps_once_only_jobs_and_works_once_an_hour(company):
    def finish(kind):
        now = timezone.now()
        return Job.objects.create(kind=kind, status="done", give_up_at=now, finished_at=now)

    finish("notification.digest")
    kept = {finish("notification.digest"), finish("sac.announce_backlog")}
    run(31)
    kept.add(finish("whatsapp.send"))
    run(31.01)
    assert set(Job.objects.all()) == kept


def test_it_deletes_old_media_and_keeps_the_message(customer, ana, files, work):
    session = with_picture(customer, ana).session
    Company.objects.update(keep_media_days=10)
    run(11)
    work()
    assert (files(), Attachment.objects.count(), customer.messages[-1].kind) == ([], 0, "image")
    assert signed_in("admin").get(session.get_absolute_url()).status_code == 200


def test_it_deletes_only_what_has_ended(new_customer, providers, worker, ana, root, files):
    ended, active = with_picture(new_customer(), ana), with_picture(new_customer(), ana)
    closing.force_close(ended.session.pk, user=root, reason="Teste")
    store = Store(providers, worker)
    discarded, pending = drafted(store), drafted(store)
    drafts.discard(discarded.pk, user=ana)
    Company.objects.update(keep_conversations_days=10)
    run(11)
    worker.work()
    assert (Contact.objects.get().phone, len(files())) == (active.phone, 1)
    assert Draft.objects.get() == pending
    assert Thread.objects.get(buyer_id="").pack_id == discarded.external_id
