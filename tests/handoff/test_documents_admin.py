from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from agents.knowledge import storing, uploads
from agents.knowledge.search import find
from agents.models.knowledge import Document, Passage
from core.models import AuditEntry
from tests.agents.knowledge.files import pdf
from tests.support.admin_pages import inputs_of, signed_in
from tests.support.knowledge import teach
from tests.support.providers import says
from tests.support.signing_in import sign_in

LIST = "/admin/agents/document/"


@pytest.fixture
def supervisor(company, worker):
    return signed_in("supervisor")


def send(client, content, name="ferias.txt", **fields):
    file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
    return client.post(f"{LIST}add/", {"files": file, "internal": "False"} | fields)


def texts(question):
    return [found.text for found in find(question, internal=False)]


def test_it_asks_who_may_read_and_assumes_nothing(supervisor):
    assert " checked" not in supervisor.get(f"{LIST}add/").text.split("<fieldset>")[1]
    assert "Say who may read it." in send(supervisor, "Texto.", internal="").text
    assert not Document.objects.exists()


def test_a_file_larger_than_a_chat_attachment_is_taken(supervisor, settings, work):
    settings.MEDIA_MAX_BYTES = 1000
    send(supervisor, f"<p>O recesso é em julho.</p><!--{'x' * 5_000_000}-->", "ferias.html")
    work()

    assert texts("recesso") == ["O recesso é em julho."]
    assert AuditEntry.objects.get(action="DOCUMENT_ADDED").actor == supervisor.user


def test_a_refusal_shows_its_cause_and_the_earlier_version_stays(supervisor, work):
    teach(pdf(["O recesso acontece em julho."]), "ferias.pdf")
    for _ in range(2):
        send(supervisor, pdf([]), "ferias.pdf")
        work()

    page = supervisor.get(LIST).text
    assert page.count("OCR") == page.count("The earlier version is still in use.") == 1
    assert texts("recesso") == ["O recesso acontece em julho."]


def test_the_version_sent_last_wins_whichever_is_read_last(supervisor, work):
    send(supervisor, "O recesso é em janeiro.")
    send(supervisor, "O recesso é em julho.")
    uploads.read_upload(Document.objects.latest("pk").pk)
    work()

    assert texts("recesso") == ["O recesso é em julho."]
    assert Document.objects.count() == Passage.objects.count() == 1


def test_a_document_removed_while_it_is_read_does_not_come_back(supervisor, work, monkeypatch):
    send(supervisor, "O recesso é em julho.")
    read = storing.read_confined

    def removed_meanwhile(*arguments):
        supervisor.post(f"{LIST}{Document.objects.get().pk}/delete/", {"post": "yes"})
        return read(*arguments)

    monkeypatch.setattr(storing, "read_confined", removed_meanwhile)
    work()

    assert not Document.objects.exists()
    assert not Passage.objects.exists()


def test_a_reading_that_never_ends_is_refused(supervisor, worker):
    storing.store("morto.txt", BytesIO(b"Texto."), internal=False).save()
    send(supervisor, "Texto.")
    Document.objects.filter(name="ferias.txt").update(attempts=uploads.ATTEMPTS)
    worker.work()
    worker.wait(uploads.PATIENCE.total_seconds() + 1)

    assert [document.status for document in Document.objects.all()] == ["refused", "refused"]


def test_the_page_shows_passages_as_text_and_changes_who_may_read(supervisor):
    document = teach("Use <script>alert(1)</script> no recesso.", "ferias.txt")
    url = f"{LIST}{document.pk}/change/"
    page = supervisor.get(url)
    assert "Use &lt;script&gt;" in page.text
    assert supervisor.get(f"{LIST}{document.pk}/file/").getvalue().startswith(b"Use <script>")

    supervisor.post(url, inputs_of(page) | {"internal": "True"})

    assert "alert(1)" not in supervisor.get(f"{LIST}ask/?question=recesso").text
    assert "alert(1)" in supervisor.get(f"{LIST}ask/?question=recesso&operator=on").text


@pytest.mark.parametrize("status", ["ready", "reading"])
def test_making_one_version_internal_withholds_the_other_too(supervisor, work, status):
    teach("O recesso é em janeiro.", "ferias.txt")
    send(supervisor, "O recesso é em julho.")
    url = f"{LIST}{Document.objects.get(status=status).pk}/change/"

    supervisor.post(url, inputs_of(supervisor.get(url)) | {"internal": "True"})

    assert texts("recesso") == []
    work()
    assert texts("recesso") == []


def test_a_pdf_sent_in_the_browser_answers_a_customer(
    page, live_server, sofia, customer, providers, work
):
    sign_in(page, live_server, sofia)
    page.goto(f"{live_server.url}{LIST}add/")
    content = pdf(["Garantia estendida"], ["A calibração é garantida por dezoito meses."])
    file = {"name": "garantia.pdf", "mimeType": "application/pdf", "buffer": content}
    page.set_input_files("#id_files", file)
    page.check("[name=internal][value=False]")
    page.click(".sending button")
    expect(page.locator(".reading progress")).to_be_visible()
    work()
    expect(page.locator(".reading progress")).to_have_count(0)
    page.fill("[name=question]", "qual a garantia da calibracao?")
    page.keyboard.press("Enter")
    expect(page.locator(".passage").first).to_contain_text("dezoito meses")

    providers.script(
        triagem=lambda call: says(
            5, "Dezoito meses." if "dezoito meses" in call.text else "Não sei."
        )
    )
    assert customer.ask("qual a garantia da calibracao?") == "Dezoito meses."
