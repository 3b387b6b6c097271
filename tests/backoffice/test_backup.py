import json
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from agents.knowledge.search import find
from agents.models import Document
from backoffice.backup import rows
from conversations.models import Attachment, Message, Number
from core import outbox
from core.models import Job, User
from handoff.actions import replying
from handoff.search.results import search
from sac.models import Draft
from tests.conftest import empty_database
from tests.support import drafts, media
from tests.support.company import set_policy
from tests.support.knowledge import teach
from tests.support.providers import says
from tests.support.teams import department

BYTES = bytes(range(256))


@pytest.fixture
def file(tmp_path, settings):
    settings.MEDIA_ROOT = tmp_path / "media"
    return tmp_path / "backup.zip"


@pytest.fixture
def saved(file, customer, ana):
    customer.reach("CONFIRM")
    customer.ask("Cartões de visita 🎉", coleta=says(1))
    media.stored(customer.session, "document", "application/pdf", BYTES)
    drafts.question_draft()
    teach("O recesso é em julho.")
    run("backup", file)
    return everything()


def run(*arguments):
    call_command(*map(str, arguments), stdout=(output := StringIO()))
    return output.getvalue()


def everything():
    models = [m for m in apps.get_models() if m._meta.app_label not in ("auth", "contenttypes")]
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def lose_everything(settings):
    empty_database()
    settings.MEDIA_ROOT = settings.MEDIA_ROOT.with_name("new-media")


def rewrite(file, name, change):
    with ZipFile(file) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with ZipFile(file, "w") as archive:
        for member, content in members.items():
            archive.writestr(member, change(content) if member == name else content)


def test_it_restores_every_value_and_file(saved, file, settings, new_customer):
    lose_everything(settings)
    run("restore", file, "--resume")

    assert everything() == saved
    assert Attachment.objects.get().file.read() == BYTES
    assert search("cartoes", User(role="admin")).messages
    assert find("recesso", internal=False)
    assert Document.objects.get().file.read().decode() == "O recesso é em julho."
    assert new_customer().ask(triagem=says(1))


def test_it_keeps_secrets_encrypted_and_the_file_private(saved, file):
    with ZipFile(file) as archive:
        assert not any(b"test-app-secret" in archive.read(name) for name in archive.namelist())
    assert file.stat().st_mode & 0o077 == 0


def test_it_saves_one_instant_while_others_write(file, ana, monkeypatch):
    def write():
        User.objects.update(name="Changed")
        connection.close()

    def dump_after_a_write(model, dump=rows.dump):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(write).result()
        return dump(model)

    monkeypatch.setattr(rows, "dump", dump_after_a_write)
    run("backup", file)

    assert User.objects.get().name == "Changed"
    with ZipFile(file) as archive:
        assert "Ana" in json.loads(archive.read("tables/core_user.jsonl"))


def test_it_overwrites_neither_a_backup_nor_a_database(saved, file):
    with pytest.raises(CommandError, match=file.name):
        run("backup", file)
    with pytest.raises(CommandError, match="vazio"):
        run("restore", file)
    assert everything() == saved


@pytest.mark.parametrize(
    ("place", "cause"),
    [("media/backup.zip", "pasta de mídia"), ("absent/backup.zip", "não existe")],
)
def test_it_refuses_a_place_where_no_backup_can_be_made(file, db, settings, place, cause):
    settings.MEDIA_ROOT.mkdir()
    with pytest.raises(CommandError, match=cause):
        run("backup", file.parent / place)
    assert list(file.parent.rglob("*")) == [settings.MEDIA_ROOT]


def test_it_says_when_the_key_does_not_open_the_secrets(saved, file, settings):
    lose_everything(settings)
    key, settings.SECRET_KEY = settings.SECRET_KEY, "another key"
    with pytest.raises(CommandError, match="BALCAO_SECRET_KEY"):
        run("restore", file)

    run("restore", file, "--without-secrets")
    settings.SECRET_KEY = key
    assert everything()[Number] == saved[Number]


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("tables/core_user.jsonl", lambda content: content[:-9], "danificado"),
        ("tables/core_user.jsonl", lambda content: b"", "core_user"),
        ("manifest.json", lambda content: content.replace(b"0001_", b"9999_"), "mais nova"),
        ("manifest.json", lambda content: b'{"format": 2}', "mais nova"),
    ],
)
def test_it_restores_nothing_from_a_file_it_cannot_use(saved, file, settings, name, change, cause):
    lose_everything(settings)
    rewrite(file, name, change)
    with pytest.raises(CommandError, match=cause):
        run("restore", file)

    assert not any(everything().values())
    assert not any(path.is_file() for path in settings.MEDIA_ROOT.rglob("*"))


def test_it_restores_a_backup_from_before_a_migration(file, ana, settings):
    call_command("migrate", "sessions", "zero", verbosity=0)
    try:
        run("backup", file)
    finally:
        call_command("migrate", verbosity=0)
    lose_everything(settings)
    run("restore", file)

    assert User.objects.get().username == "ana"
    assert MigrationRecorder.Migration.objects.filter(app="sessions").exists()


@pytest.fixture
def unfinished(file, new_customer, ana, settings, providers):
    """A queued reply and an unread message, each of which may have been dealt with since."""
    served, waiting = new_customer().reach("HUMAN", ana), new_customer()
    replying.reply(served.session.pk, text="Fica pronto na sexta.", user=ana)
    waiting.post("Oi")
    providers.script(triagem=says(1))
    run("backup", file)
    lose_everything(settings)
    return served, waiting


def test_it_leaves_unfinished_work_for_a_person(unfinished, file, worker):
    served, waiting = unfinished
    run("restore", file)
    worker.wait(60)

    assert "Fica pronto na sexta." not in served.received
    held = Message.objects.get(text="Fica pronto na sexta.")
    assert (held.status, held.needs_attention) == ("unknown", True)
    assert (waiting.received, waiting.session.state) == ([], "HANDOFF_PENDING")


def test_it_finishes_the_work_after_a_clean_move(unfinished, file, worker):
    served, waiting = unfinished
    run("restore", file, "--resume")
    worker.wait(60)

    assert served.received.count("Fica pronto na sexta.") == 1
    assert len(waiting.received) == 1


def test_it_repeats_nothing_that_a_timer_sent_since(file, new_customer, worker, settings):
    set_policy(nudge_seconds=600)
    lead, waiting = new_customer().reach("QUALIFYING"), new_customer().reach("HANDOFF_PENDING")
    waiting.write("alguém aí?")
    settings.MODEL = ""
    department("vendas"), department("financeiro")
    (undecided := new_customer()).write("Quero falar com um atendente")
    run("backup", file)
    before = [len(each.received) for each in (lead, waiting, undecided)]
    worker.wait(700)
    lose_everything(settings)
    run("restore", file)
    worker.wait(700)

    assert [len(each.received) - 1 for each in (lead, waiting, undecided)] == before
    assert undecided.session.state == "HANDOFF_PENDING"
    waiting.write("oi?")
    worker.wait(300)
    assert len(waiting.received) == before[1] + 2


def test_it_does_not_send_an_approved_draft_again(file, company, settings):
    draft = drafts.question_draft()
    Draft.objects.update(status=Draft.Status.SENDING)
    outbox.enqueue("sac.send_draft", draft_id=draft.pk)
    run("backup", file)
    lose_everything(settings)
    run("restore", file)

    assert Job.objects.get(kind="sac.send_draft").status == "failed"
    assert "backup" in Draft.objects.get().error
