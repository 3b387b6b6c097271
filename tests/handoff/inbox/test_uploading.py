from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from conversations.models import Attachment, Number
from handoff.actions.uploads import MAX_IMAGE_BYTES, MAX_NAME_LENGTH, clean_name
from tests.support.inbox import conversation
from tests.support.pictures import png

JPEG = b"\xff\xd8\xff\xe0"


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return tmp_path


@pytest.fixture
def mine(desk, ana):
    return conversation(state="HUMAN", operator=ana)


def upload(client, session, content=b"%PDF-1.7", name="proposta.pdf", **fields):
    file = SimpleUploadedFile(name, content, content_type="image/png")  # a claim to be ignored
    return client.post(reverse("inbox:upload", args=[session.pk]), {"file": file} | fields)


def is_untouched(folder):
    return not Attachment.objects.exists() and not any(p.is_file() for p in folder.rglob("*"))


@pytest.mark.parametrize(
    ("name", "content", "kind", "mime_type"),
    [
        ("gel.pdf", png(), "image", "image/png"),
        ("limite.jpg", JPEG.ljust(MAX_IMAGE_BYTES), "image", "image/jpeg"),
        ("grande.jpg", JPEG.ljust(MAX_IMAGE_BYTES + 1), "document", "image/jpeg"),
        ("Orçamento.PDF", b"%PDF-1.7", "document", "application/pdf"),
        ("pagina.png", b"<html>", "document", "application/octet-stream"),
        ("leituras", b"ACGT", "document", "application/octet-stream"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_tells_images_from_documents_by_content(desk, mine, name, content, kind, mime_type):
    Number.objects.update(provider="evolution")  # which takes any type
    assert upload(desk, mine, content, name).status_code == 204
    stored = Attachment.objects.get()
    assert (stored.message.kind, stored.mime_type, stored.name) == (kind, mime_type, name)
    with stored.file.open() as file:
        assert file.read() == content


def test_it_sends_a_repeated_submission_once_with_its_signed_caption(desk, mine):
    for _ in range(2):
        response = upload(desk, mine, text="Segue\r\na proposta", sign="on", idempotency_key="k")
        assert response.status_code == 204
    assert Attachment.objects.get().message.text == "*Ana:*\nSegue\na proposta"


def test_it_counts_a_line_break_of_a_caption_as_one_character(desk, mine):
    assert upload(desk, mine, text="a" * 1022 + "\r\nb").status_code == 204


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"content": b""}, "está vazio"),
        ({"content": b"a" * 1025}, "grande demais"),
        ({"text": "a" * 1027}, "1024 caracteres"),
        ({"file": []}, "um arquivo por vez"),
    ],
)
def test_it_explains_a_refusal_and_stores_nothing(desk, mine, settings, folder, changes, words):
    settings.MEDIA_MAX_BYTES = 1024
    response = upload(desk, mine, **changes)
    assert response.status_code == 400
    assert words in response.text
    assert is_untouched(folder)


def test_it_holds_back_a_caption_with_an_unfilled_variable_once(desk, mine, folder):
    assert upload(desk, mine, text="Olá, {nome}").json()["warning"] == "unfilled"
    assert is_untouched(folder)
    assert upload(desk, mine, text="Olá, {nome}", warned="unfilled").status_code == 204


def test_it_takes_files_only_from_the_owner_within_the_window(desk, mine, ana, bia, folder):
    long_ago = timezone.now() - timedelta(hours=25)
    late = conversation(state="HUMAN", operator=ana, customer_wrote_at=long_ago)
    late.messages.update(created_at=long_ago)
    assert upload(desk, late).status_code == 409
    assert upload(desk, conversation(state="HUMAN", operator=bia)).status_code == 409
    desk.logout()
    assert upload(desk, mine).status_code == 302
    assert is_untouched(folder)


@pytest.mark.parametrize(
    ("name", "cleaned"),
    [
        ("C:\\Users\\ana\\laudo.pdf", "laudo.pdf"),
        ("../../laudo.pdf", "laudo.pdf"),
        ('laudo\r\n"final"\u202e.pdf', "laudo _final_.pdf"),
        ("a" * 300 + ".pdf", "a" * 116 + ".pdf"),
        (" .. ", "arquivo"),
    ],
)
def test_it_cleans_a_file_name(name, cleaned):
    assert clean_name(name) == cleaned


@given(st.text())
def test_it_always_leaves_a_plain_name(name):
    cleaned = clean_name(name)
    assert 0 < len(cleaned) <= MAX_NAME_LENGTH
    assert cleaned.isprintable()
    assert not set(cleaned) & set('/\\"')
