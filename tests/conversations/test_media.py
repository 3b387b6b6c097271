"""A customer's file, from the webhook to storage."""

import pytest

from conversations.models import Attachment
from tests.support.media import hosted
from tests.support.providers import says

DOWN = (503, {"error": {"code": 2, "message": "Unavailable"}})


@pytest.fixture(autouse=True)
def _agent(providers):
    providers.script(triagem=says(1))


def test_it_stores_a_file_under_a_name_of_its_own(customer, providers):
    name = "../../nota\u202efdp.exe"
    customer.write(**hosted(providers, "document", "Application/PDF", b"%PDF", filename=name))
    attachment = Attachment.objects.get()
    assert (attachment.status, attachment.size, attachment.file.read()) == ("stored", 4, b"%PDF")
    assert (attachment.name, attachment.mime_type) == ("../../notafdp.exe", "application/pdf")
    assert "nota" not in attachment.file.name
    assert attachment.source == {}


def test_it_answers_a_photo_while_the_download_is_retried(customer, providers, worker):
    photo = hosted(providers, "image", "image/jpeg", caption="Igual a este")
    providers.on("GET", "/graph/.*", DOWN, times=1)
    customer.write(**photo)
    assert (customer.received, Attachment.objects.get().status) == (["Resposta."], "pending")
    before = customer.session.updated_at
    worker.wait(5)
    assert Attachment.objects.get().status == "stored"
    assert customer.session.updated_at > before


def test_it_keeps_the_message_of_a_file_that_is_too_large(customer, providers, settings):
    settings.MEDIA_MAX_BYTES = 100
    customer.write(**hosted(providers, "video", "video/mp4", b"x" * 101, caption="Veja"))
    attachment = Attachment.objects.get()
    assert (attachment.status, attachment.message.text) == ("failed", "Veja")
    assert attachment.error
    assert not attachment.file


def test_it_explains_a_failed_download_and_retries_it_on_request(
    customer, providers, worker, client, ana
):
    photo = hosted(providers, "image", "image/png")
    providers.on("GET", "/graph/.*", (400, {"error": {"code": 100}}), times=1)
    customer.write(**photo)
    retry = f"/inbox/messages/{Attachment.objects.get().message_id}/file/retry/"
    assert client.post(retry).status_code == 302
    client.force_login(ana)
    assert retry in client.get(f"/inbox/{customer.session.pk}/").text
    assert [client.post(retry).status_code for _ in range(2)] == [204, 409]
    worker.work()
    assert Attachment.objects.values_list("status", "error").get() == ("stored", "")
