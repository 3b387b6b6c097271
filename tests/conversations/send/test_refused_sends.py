"""An operator's texts and files, against providers that refuse them or take their time."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from conversations.models import Attachment, Message, Session
from conversations.send import delivery
from handoff.actions import ownership, replying
from tests.support import evolution
from tests.support.evolution import SEND, error_answer
from tests.support.pictures import png
from tests.support.providers import HANG_UP, says


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return tmp_path


@pytest.fixture
def upload(client, ana):
    client.force_login(ana)

    def upload(name="proposta.pdf", content=b"%PDF-1.7"):
        address = reverse("inbox:upload", args=[Session.objects.get().pk])
        return client.post(address, {"file": SimpleUploadedFile(name, content)})

    return upload


@pytest.fixture
def on_evolution(company, providers, work, ana):
    evolution.create_number(providers)
    providers.script(triagem=says(3))
    evolution.post(evolution.upsert())
    work()
    return ownership.take_over(Session.objects.get().pk, user=ana)


def operators():
    return Message.objects.filter(author="operator")


@pytest.mark.parametrize("kind", ["text", "file"])
@pytest.mark.parametrize(
    ("answer", "status", "attempts"),
    [
        (error_answer(400, [{"exists": False}]), "failed", 1),
        (error_answer(401, "Unauthorized"), "failed", 1),
        (error_answer(429, "Slow down"), "sent", 2),
        (error_answer(500, "Connection Closed"), "sent", 2),
        (error_answer(500, "Database error"), "unknown", 1),
        (HANG_UP, "unknown", 1),
    ],
)
def test_evolution_misbehaves(
    on_evolution, providers, worker, upload, ana, kind, answer, status, attempts
):
    before = len(providers.seen(SEND))
    providers.on("POST", SEND, answer, times=1)
    upload() if kind == "file" else replying.reply(on_evolution.pk, user=ana, text="Segue")
    worker.work()
    worker.wait(150)
    message = operators().get()
    assert (message.status, len(providers.seen(SEND)) - before) == (status, attempts)
    assert message.needs_attention == bool(message.error) == (status != "sent")


def test_a_slow_file_is_not_given_up_while_it_may_still_be_answered(
    on_evolution, providers, work, upload, ana
):
    meanwhile = []

    def slow(request):
        delivery.settle_stuck_sends(timezone.now() + timedelta(seconds=50))
        meanwhile.extend(operators().values_list("status", flat=True))

    providers.on("POST", SEND, slow, times=1)
    upload()
    replying.reply(on_evolution.pk, user=ana, text="Recebeu?")
    work()
    assert meanwhile == ["sending", "queued"]


def test_a_file_whose_worker_died_becomes_unknown(on_evolution, upload):
    upload()
    operators().update(status="sending")
    delivery.settle_stuck_sends(timezone.now() + timedelta(seconds=101))
    assert operators().get().status == "unknown"


def test_parts_keep_their_order_when_the_first_is_throttled(on_evolution, providers, worker, ana):
    words = [f"item{n}" for n in range(1300)]
    providers.on("POST", SEND, (429, {}), times=1)
    replying.reply(on_evolution.pk, user=ana, text=" ".join(words))
    worker.work()
    worker.wait(10)
    assert " ".join(evolution.received(providers)[1:]).split() == words


@pytest.mark.parametrize(
    ("name", "content", "sent_as"),
    [
        ("captura.png", png(), "captura.jpg"),
        ("proposta", b"%PDF-1.7", "proposta.pdf"),
        ("proposta v1.2", b"%PDF-1.7", "proposta v1.2.pdf"),
        ("leituras", b"ACGT", "leituras.bin"),
        ("leituras.fastq", b"ACGT", "leituras.fastq"),
        ("nota.xml", b"<nfe/>", "nota.xml"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_evolution_gets_a_name_that_tells_the_type(
    on_evolution, providers, work, upload, name, content, sent_as
):
    upload(name, content)
    work()
    assert providers.seen(SEND)[-1].json["fileName"] == sent_as


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("nota.xml", b"<nfe/>", "PDF"),
        ("tabela.csv", b"a;b", "PDF"),
        ("fotos.zip", b"PK", "PDF"),
        ("grande.jpg", b"\xff\xd8\xff".ljust(6 * 2**20), "5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_meta_would_refuse_is_refused_at_once(
    customer, ana, upload, folder, name, content, words
):
    customer.reach("HUMAN", ana)
    response = upload(name, content)
    assert (response.status_code, words in response.text) == (400, True)
    assert not Attachment.objects.exists()
    assert not any(path.is_file() for path in folder.rglob("*"))


@pytest.mark.parametrize("name", ["a.txt", "a.doc", "a.DOCX", "a.xls", "a.xlsx", "a.ppt", "a.pptx"])
def test_metas_documents_are_accepted(customer, ana, upload, name):
    customer.reach("HUMAN", ana)
    assert upload(name, b"content").status_code == 204
