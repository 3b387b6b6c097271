import base64
import hmac
from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from conversations.models import Session
from core import outbox
from core.models import Job, User
from handoff.actions import closing
from handoff.actions.team import teamwork
from handoff.models import WebhookEndpoint
from handoff.notifications.notices import inert
from tests.support.questions import proposes
from tests.support.staff import SECRET, conversation


@pytest.fixture
def announce(work):
    def announce(session):
        with transaction.atomic():
            outbox.emit("session.handed_off", session_id=str(session.pk))
        work()
        return session

    return announce


@pytest.fixture
def retry(tick, work):
    def retry():
        with time_machine.travel(timezone.now() + timedelta(minutes=2)):
            tick()
            work()

    return retry


def test_it_sends_a_signed_readable_webhook(hook, announce, settings):
    session = announce(conversation(handoff_reason="reclamacao"))
    (call,) = hook.received
    signed = f"{call.body['id']}.{call.headers['webhook-timestamp']}.".encode() + call.raw
    digest = hmac.digest(b"a-test-signing-key", signed, "sha256")
    assert call.headers["webhook-signature"] == f"v1,{base64.b64encode(digest).decode()}"
    assert (call.body["type"], call.headers["webhook-id"]) == ("handoff.created", call.body["id"])
    assert (call.body["data"]["id"], call.body["data"]["operator"]) == (str(session.pk), None)
    link = f"{settings.PUBLIC_URL}/inbox/{session.pk}/"
    assert call.body["text"] == f"Maria Exemplo aguarda uma pessoa (Reclamação): {link}"


def test_it_retries_one_endpoint_with_the_same_id_and_fresh_data(hook, announce, retry):
    WebhookEndpoint.objects.create(url=f"{hook.url}/second", secret=SECRET, personal_data=True)
    WebhookEndpoint.objects.create(url=f"{hook.url}/off", secret=SECRET, active=False)
    hook.answers = [404]
    announce(conversation())
    Session.objects.update(summary="Resumo do modelo")
    retry()
    refused, accepted, again = hook.received
    assert refused.path == again.path != accepted.path
    assert refused.body["id"] == accepted.body["id"] == again.body["id"]
    assert again.body["data"]["summary"] == "Resumo do modelo"


def test_it_gives_up_on_an_endpoint_that_is_gone(hook, announce, retry):
    hook.answers = [410]
    announce(conversation())
    retry()
    announce(conversation())
    assert len(hook.received) == Job.objects.filter(status="failed").count() == 1


def test_it_adds_nothing_when_the_fan_out_runs_again(hook, smtp, announce):
    announce(announce(conversation()))
    assert len(hook.received) == len(smtp.received) == 1


def test_it_mails_each_member_who_wants_it(hook, smtp, announce):
    User.objects.create(username="caio", email="caio@example.com")
    User.objects.create(username="left", email="left@example.com", is_active=False)
    User.objects.create(username="quiet", email="quiet@example.com", notify_by_email=False)
    session = announce(conversation(summary="Quer A & B"))
    assert sorted(mail["To"] for mail in smtp.received) == ["ana@example.com", "caio@example.com"]
    body = smtp.received[0].get_content()
    assert "Quer A & B" in body
    assert f"/inbox/{session.pk}/" in body


def test_it_queues_no_mail_without_a_mail_server(hook, smtp, announce, settings):
    settings.EMAIL_ENABLED = False
    announce(conversation())
    assert (len(hook.received), Job.objects.filter(provider="smtp").count()) == (1, 0)


def test_it_mails_an_abandoned_handoff_only_when_the_customer_returns(hook, smtp, announce):
    session = announce(conversation(abandoned=True, waiting_since=None))
    assert (len(hook.received), len(smtp.received)) == (1, 0)
    Session.objects.update(abandoned=False, waiting_since=timezone.now())
    announce(session)
    assert (len({call.body["id"] for call in hook.received}), len(smtp.received)) == (2, 1)


def test_it_announces_a_closing_by_webhook_only(hook, smtp, ana, work):
    closing.close(conversation("HUMAN", operator=ana).pk, user=ana)
    work()
    (call,) = hook.received
    assert (call.body["type"], call.body["data"]["state"]) == ("session.closed", "CLOSED")
    assert not smtp.received


@pytest.mark.parametrize(("code", "status", "mails"), [(451, "done", 1), (550, "failed", 0)])
def test_it_retries_only_a_passing_smtp_error(hook, smtp, announce, retry, code, status, mails):
    smtp.answers = [code]
    announce(conversation())
    assert not smtp.received
    retry()
    assert (Job.objects.get(provider="smtp").status, len(smtp.received)) == (status, mails)


def test_it_keeps_a_name_out_of_markup_and_headers(hook, smtp, announce):
    announce(conversation(name="<!channel> *Zé*\r\nBcc: x@example.com"))
    assert hook.received[0].body["text"].startswith("channel Zé Bcc x example com aguarda")
    assert smtp.received[0]["Bcc"] is None
    assert "Zé" in smtp.received[0]["Subject"]


def test_it_leaves_ordinary_names_alone():
    assert inert("Ana-Luísa D'Ávila 2") == "Ana-Luísa D'Ávila 2"


def registered():
    return conversation(
        name="Xyzzy Exemplo",
        cadastral_data={"cpf_cnpj": "52998224725", "endereco": "Rua Xyzzy, 1"},
        qualification_data={"tema": "xyzzy"},
        summary="Xyzzy quer cartões",
        empresa_detectada="Xyzzy Ltda",
        pending_subject_change_text="E xyzzy?",
        handoff_reason="reclamacao",
    )


def test_it_tells_an_endpoint_nothing_personal_by_default(hook, announce):
    WebhookEndpoint.objects.all().delete()
    WebhookEndpoint.objects.create(url=hook.url, secret=SECRET)
    session = announce(registered())
    (call,) = hook.received
    sent = call.raw.decode().lower()
    assert [word for word in ("xyzzy", "52998224725", session.phone_number) if word in sent] == []
    kept = {"id": str(session.pk), "state": "HANDOFF_PENDING", "handoff_reason": "reclamacao"}
    assert call.body["data"].items() >= kept.items()
    assert call.body["text"].startswith(f"Cliente nº {session.contact_id} aguarda uma pessoa")


def test_it_keeps_a_buyers_words_from_an_endpoint_by_default(hook, store, providers):
    WebhookEndpoint.objects.all().delete()
    WebhookEndpoint.objects.create(url=hook.url, secret=SECRET)
    providers.script(sac_question=proposes("Sim, qwfpg", confident=False))
    store.question("Serve para xyzzy?")
    (call,) = hook.received
    assert call.body["data"]["reason"] == "low_confidence"
    assert b"xyzzy" not in call.raw
    assert b"qwfpg" not in call.raw


def test_it_gives_the_registration_to_an_endpoint_that_asks_for_it(hook, announce):
    announce(registered())
    assert hook.received[0].body["data"]["cadastral_data"]["cpf_cnpj"] == "52998224725"


def test_it_waits_as_long_as_an_endpoint_asks(hook, announce, providers, worker):
    WebhookEndpoint.objects.update(url=f"{providers.url}/busy")
    providers.on("POST", "/busy", (429, {}, {"Retry-After": "600"}))
    announce(conversation())
    worker.wait(120)
    assert Job.objects.get(kind="notification.webhook").attempts == 1


@pytest.mark.parametrize("secret", ["whsec_", "whsec_aHVzaA=="])
def test_it_refuses_a_signing_key_that_could_be_guessed(db, secret):
    with pytest.raises(ValidationError, match="16 bytes"):
        WebhookEndpoint(url="https://example.com/hook", secret=secret).full_clean()


def test_it_mails_a_transfer_to_the_new_owner_alone(hook, smtp, ana, bia, work):
    User.objects.filter(pk=bia.pk).update(email="bia@example.com")
    teamwork.transfer(conversation("HUMAN", operator=ana).pk, user=ana, to="bia")
    work()
    (mail,) = smtp.received
    assert (mail["To"], hook.received) == ("bia@example.com", [])
    assert "Ana transferiu para você" in mail["Subject"]
