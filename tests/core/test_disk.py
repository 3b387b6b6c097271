import io
import resource
import shutil

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from agents.models import Document
from backoffice.operations.alarms import Watch
from conversations.models import Attachment
from core.models import User
from tests.support.disks import database_cannot_grow, small_disk
from tests.support.inbox import conversation
from tests.support.media import hosted
from tests.support.signing_in import sign_in

LONG = "palavra " * 500


@pytest.fixture
def room(settings, tmp_path):
    """Moves the limits, so that this machine's disk counts as "ok", "low" or "full"."""
    settings.MEDIA_ROOT = tmp_path
    free = shutil.disk_usage(tmp_path).free

    def make(state):
        settings.DISK_LOW_BYTES = {"ok": 1, "low": 3 * free, "full": 30 * free}[state]

    make("ok")
    return make


def signed_in(user):
    client = Client(raise_request_exception=False)
    client.force_login(user)
    return client


def files_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file()]


def test_a_customers_file_waits_for_room_however_long(room, customer, providers, worker):
    room("full")
    customer.write(**hosted(providers, "document", "application/pdf", b"%PDF"))
    for _ in range(7):
        worker.wait(20 * 60)
    assert Attachment.objects.get().status == "pending"
    assert not providers.seen("/graph/files/.*", "GET")

    room("ok")
    providers.on("GET", "/graph/files/.*", (503, {}), times=1)
    worker.wait(60)
    worker.wait(60)

    assert Attachment.objects.get().file.read() == b"%PDF"


def test_a_file_that_is_cut_short_is_not_kept(room, tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (8_000_000, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            default_storage.save("half", ContentFile(bytes(9_000_000)))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert files_in(tmp_path) == []


def test_the_composer_says_why_and_keeps_the_file_and_its_caption(
    room, company, ana, page, live_server, tmp_path
):
    session = conversation(state="HUMAN", operator=ana)
    sign_in(page, live_server, ana)
    room("full")
    page.goto(live_server.url + reverse("inbox:conversation", args=[session.pk]))
    file = {"name": "proposta.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7"}
    page.locator("input[type=file]").first.set_input_files(file)
    box = page.locator("textarea[name=text]").first
    box.fill("Segue a proposta")

    box.press("Enter")

    expect(page.locator("#toasts")).to_contain_text("O disco do servidor está cheio")
    expect(box).to_have_value("Segue a proposta")
    assert files_in(tmp_path) == []

    room("ok")
    box.press("Enter")
    expect(box).to_have_value("")
    assert Attachment.objects.get().message.text == "Segue a proposta"


def test_the_api_names_a_full_database(room, company, ana, api):
    session = conversation(state="HUMAN", operator=ana)
    with database_cannot_grow():
        answer = api("POST", f"sessions/{session.pk}/messages/", {"text": "ação " * 800})
    assert (answer.status_code, answer.json()["code"]) == (507, "disk_full")
    assert signed_in(ana).get("/healthz").json()["parts"]["disk"] == "down"


def test_a_document_is_refused_in_words(room, company, sofia, tmp_path):
    room("full")
    form = {"internal": "False", "files": SimpleUploadedFile("trocas.txt", b"Em sete dias.")}
    address = reverse("admin:agents_document_add")

    answer = signed_in(sofia).post(address, form, headers={"Accept": "text/html"})

    assert answer.status_code == 507
    assert "<h1>O disco está cheio</h1>" in answer.text
    assert (Document.objects.count(), files_in(tmp_path)) == (0, [])


def test_a_document_is_read_once_the_database_has_room(room, company, sofia, worker):
    text = "\n\n".join(f"Regra {number}. {LONG}" for number in range(20))
    form = {"internal": "False", "files": SimpleUploadedFile("trocas.txt", text.encode())}
    signed_in(sofia).post(reverse("admin:agents_document_add"), form)
    with database_cannot_grow():
        for _ in range(6):
            worker.wait(60)
        assert Document.objects.get().status == "reading"

    worker.wait(60)

    assert Document.objects.get().status == "ready"


def test_the_import_command_blames_the_disk_and_not_the_file(room, db, tmp_path):
    (path := tmp_path / "trocas.txt").write_text("Em sete dias.")
    room("full")
    with pytest.raises(CommandError, match="disco do servidor está cheio"):
        call_command("import_knowledge", path)


def test_an_upload_with_no_room_for_its_temporary_file_is_refused_in_words(
    room, company, ana, settings, tmp_path
):
    session = conversation(state="HUMAN", operator=ana)
    file = SimpleUploadedFile("grande.pdf", b"%PDF-1.7".ljust(3_000_000))
    with small_disk(tmp_path / "temporary", 1) as disk:
        settings.FILE_UPLOAD_TEMP_DIR = disk.folder
        answer = signed_in(ana).post(reverse("inbox:upload", args=[session.pk]), {"file": file})
        assert files_in(disk.folder) == []
    assert answer.status_code == 507
    assert answer.text.startswith("O disco do servidor está cheio")


def test_a_backup_that_does_not_fit_leaves_nothing(room, company, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"
    default_storage.save("large", ContentFile(bytes(2_000_000)))
    with small_disk(tmp_path / "backups", 1) as disk:
        with pytest.raises(CommandError, match="No space left"):
            call_command("backup", disk.folder / "hoje.zip", stdout=io.StringIO())
        assert list(disk.folder.iterdir()) == []


@pytest.mark.parametrize(
    ("state", "told"), [("ok", []), ("low", ["sofia", "root"]), ("full", ["ana", "sofia", "root"])]
)
def test_the_inbox_warns_managers_first(room, company, ana, sofia, root, state, told):
    room(state)
    pages = {user.username: signed_in(user).get("/inbox/").text for user in (ana, sofia, root)}
    assert [name for name, page in pages.items() if "disk-trouble" in page] == told


def test_managers_get_one_email_a_day_for_each_stage(room, company, smtp, sofia, worker):
    User.objects.filter(pk=sofia.pk).update(email="sofia@example.com")
    watch = Watch()
    smtp.answers.append(451)  # and the next look tries again

    for state in ("ok", "low", "low", "ok", "low", "full", "low", "full"):
        room(state)
        watch.look(timezone.now())
    worker.wait(24 * 3600)
    watch.look(timezone.now())

    assert [(mail["To"], mail["Subject"].partition("] ")[2]) for mail in smtp.received] == [
        ("sofia@example.com", "O disco está quase cheio"),
        ("sofia@example.com", "O disco está cheio"),
        ("sofia@example.com", "O disco está cheio"),
    ]
