import errno
import io
import json
import shutil
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from agents.models import Trace
from conversations.bot import turn
from conversations.models import Contact, Message, WebhookItem
from core.errors import Conflict
from core.models import AuditEntry, Company, Job
from handoff.actions import notes, replying
from sac.claims.actions import act
from sac.drafts import actions as drafts
from sac.models import Claim, Draft, KeptAnswer
from tests.sac.post_sale import drafted, notify_again
from tests.support.admin_pages import signed_in
from tests.support.customer import cloud_body, post_webhook
from tests.support.media import hosted
from tests.support.meli import BUYER, CLAIMS, Store
from tests.support.providers import says
from tests.support.questions import proposes
from tests.support.scanning import holders


@pytest.fixture(autouse=True)
def _own_media(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"


def plant(customer, word, operator):
    customer.name = f"Nome {word}"
    customer.ask(f"Oi {word}", triagem=says(1, empresa_detectada=word))
    customer.reach("HUMAN", operator)
    customer.write(**hosted(customer.providers, "image", "image/png", word.encode(), caption=word))
    session = customer.session.pk
    notes.add_note(session, user=operator, text=f"Nota {word}")
    replying.reply(session, user=operator, text=f"Resposta {word}")
    upload = SimpleUploadedFile(f"{word}.txt", word.encode())
    replying.reply_with_file(
        session, user=operator, upload=upload, kind="document", mime_type="text/plain"
    )
    stray = {"id": f"wamid.X{customer.session.contact_id}", "status": "read"}
    post_webhook(cloud_body({"statuses": [stray | {"recipient_id": customer.phone}]}))
    customer.worker.work()
    return customer


def erase(*who):
    call_command("erase_person", *who, "--yes")


def test_it_erases_a_contact_everywhere_and_nobody_else(new_customer, ana, work):
    gone, other = plant(new_customer(), "xyzzy", ana), plant(new_customer(), "qwfpg", ana)
    unread = cloud_body(gone.value("Ainda na fila xyzzy"))
    post_webhook(unread)
    before, messages, session = holders("qwfpg"), other.messages, str(gone.session.pk)
    assert {"media", "agents_trace", "handoff_note", "conversations_webhookitem"} < holders("xyzzy")

    erase("--contact", gone.phone[2:])
    post_webhook(unread)  # delivered again
    work()

    assert holders("xyzzy") == holders(gone.phone) == set()
    assert all(table.startswith("search_") for table in holders("qwfpg") ^ before)  # compacted
    assert other.messages == messages
    naming = {job.kind for job in Job.objects.all() if session in str(job.payload)}
    assert naming == {"privacy.delete_late_traces"}
    assert AuditEntry.objects.get(action="PERSON_ERASED").data["notes"] == 1


def test_a_turn_under_way_stores_nothing(customer, providers, monkeypatch):
    run_agents = turn.run_agents

    def erased_meanwhile(*args, **kwargs):
        result = run_agents(*args, **kwargs)
        erase("--contact", customer.phone)
        return result

    monkeypatch.setattr(turn, "run_agents", erased_meanwhile)
    providers.script(triagem=says(1, empresa_detectada="xyzzy"))
    customer.write("Oi xyzzy")
    assert providers.model_calls("triagem")
    assert (holders("xyzzy"), customer.received, Trace.objects.count()) == (set(), [], 0)


def test_it_erases_a_buyer_and_polls_bring_nothing_back(company, providers, worker, sofia):
    store = Store(providers, worker)
    store.configure(auto_answer=False)
    providers.script(sac_question=proposes("Sim, xyzzy."))
    kept, held = store.question("Serve xyzzy?"), store.question("E xyzzy azul?")
    drafts.send(Draft.objects.get(external_id=kept).pk, user=sofia, keep="store", text="Serve.")
    providers.script(sac_question=proposes())
    store.question("Tem qwfpg?", **{"from": {"id": BUYER + 1}})
    pack = drafted(store, "Olá xyzzy", text="Cadê xyzzy?").external_id
    claim_id = store.claim(notify=False)
    store.resources[f"{CLAIMS}/{claim_id}/detail"]["problem"] = "Quebrou xyzzy"
    worker.wait(3600)
    claim = Claim.objects.get()
    act(claim.pk, user=sofia, action="send_message_to_complainant", message="Lamento xyzzy")
    worker.work()
    before = holders("qwfpg")
    assert {"sac_claim", "sac_claimaction", "sac_keptanswer", "sac_draft"} < holders("xyzzy")

    erase("--buyer", str(BUYER))
    store.notify("questions", f"/questions/{held}")
    notify_again(store, pack)
    worker.wait(3600)

    assert holders("xyzzy") == holders(str(BUYER)) == set()
    assert holders("qwfpg") == before
    assert KeptAnswer.objects.get().answer == "Serve."
    assert not Job.objects.exclude(error="").exists()
    assert signed_in("admin").get(claim.get_absolute_url()).status_code == 200


def test_an_erased_claim_that_is_still_open_outlasts_retention(store, worker):
    store.resources[f"{CLAIMS}/{store.claim(notify=False)}/detail"]["problem"] = "Quebrou xyzzy"
    worker.wait(3600)
    assert holders("xyzzy")
    erase("--buyer", str(BUYER))
    Company.objects.update(keep_conversations_days=7)
    worker.wait(8 * 24 * 3600)
    worker.wait(3600)
    assert holders("xyzzy", str(BUYER)) == set()


def test_an_erased_claim_is_not_passed_off_as_settled(store, client, sofia):
    claim = Claim.objects.get(external_id=store.claim())
    erase("--buyer", str(BUYER))
    client.force_login(sofia)
    page = client.get(claim.get_absolute_url()).text
    assert "resolva-a no Mercado Livre" in page
    assert "Mercado Livre encerrou" not in page


def test_an_erased_claim_takes_no_action(store, sofia):
    claim = Claim.objects.get(external_id=store.claim())
    erase("--buyer", str(BUYER))
    with pytest.raises(Conflict, match="erased"):
        act(claim.pk, user=sofia, action="send_message_to_complainant", message="Olá")


def test_advice_under_way_stores_nothing(store, providers):
    def erased_meanwhile(request):
        erase("--buyer", str(BUYER))
        return json.dumps({"recommendedAction": "refund", "rationale": "xyzzy"})

    providers.script(sac_claim=erased_meanwhile)
    store.claim(actions=["refund"])
    assert providers.model_calls("sac_claim")
    assert holders("xyzzy") == set()


def test_a_failed_export_leaves_no_file(customer, ana, tmp_path, monkeypatch):
    def disk_full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    plant(customer, "xyzzy", ana)
    monkeypatch.setattr(shutil, "copyfileobj", disk_full)
    with pytest.raises(CommandError, match="No space"):
        call_command("export_person", "--contact", customer.phone, tmp_path / "a.zip")
    assert not (tmp_path / "a.zip").exists()


def test_it_exports_one_person(customer, new_customer, ana, tmp_path):
    plant(customer, "xyzzy", ana), plant(new_customer(), "qwfpg", ana)
    call_command("export_person", "--contact", customer.phone, tmp_path / "a.zip")
    archive = ZipFile(tmp_path / "a.zip")
    assert json.loads(archive.read("messages.json"))[0]["text"] == "Oi xyzzy"
    files = [row["file"] for row in json.loads(archive.read("attachments.json"))]
    assert [archive.read(path) for path in files] == [b"xyzzy", b"xyzzy"]
    assert not any(b"qwfpg" in archive.read(name) for name in archive.namelist())
    with pytest.raises(CommandError, match="exists"):
        call_command("export_person", "--contact", customer.phone, tmp_path / "a.zip")


def test_it_exports_a_buyer(company, providers, worker, tmp_path):
    drafted(Store(providers, worker), text="Cadê xyzzy?")
    call_command("export_person", "--buyer", str(BUYER), tmp_path / "b.zip")
    assert "Cadê xyzzy?" in ZipFile(tmp_path / "b.zip").read("drafts.json").decode()


def test_it_erases_nothing_unconfirmed_or_unknown(customer):
    customer.reach("TRIAGE")
    for who in (["--contact", customer.phone], ["--contact", "", "--yes"], ["--buyer=", "--yes"]):
        with pytest.raises(CommandError):
            call_command("erase_person", *who)
    assert Message.objects.count() == 2


def test_only_an_administrator_exports_and_erases_in_the_admin(customer):
    page = f"/admin/conversations/contact/{customer.reach('TRIAGE').session.contact_id}/"
    url, confirmed = f"{page}privacy/", {"erase": "", "confirmed": "on"}
    supervisor, admin = signed_in("supervisor"), signed_in("admin")
    assert url not in supervisor.get(f"{page}change/").text
    assert supervisor.post(url, confirmed).status_code == 403
    assert url in admin.get(f"{page}change/").text
    archive = ZipFile(io.BytesIO(admin.post(url, {"export": ""}).getvalue()))
    assert customer.phone in archive.read("contact.json").decode()
    assert "Nothing was erased" in admin.post(url, {"erase": ""}).text
    assert admin.post(url, confirmed).status_code == 302
    assert not Contact.objects.exists()
    assert AuditEntry.objects.get(action="PERSON_ERASED").actor == admin.user


@pytest.mark.parametrize("by", ["id", "words", "sale", "claim"])
def test_an_administrator_finds_exports_and_erases_a_buyer_in_the_browser(store, work, by):
    store.providers.script(sac_question=proposes(confident=False))
    store.question("Serve para xyzzy?")
    known = {"id": BUYER, "words": "XYZZY", "sale": drafted(store).external_id}
    known["claim"] = store.claim()
    url, confirmed = f"/admin/buyers/{BUYER}/", {"erase": "", "confirmed": "on"}
    supervisor, admin = signed_in("supervisor"), signed_in("admin")
    assert supervisor.get("/admin/buyers/").status_code == 403
    assert supervisor.post(url, confirmed).status_code == 403

    assert url in admin.get("/admin/buyers/", {"q": f" {known[by]}"}).text
    archive = ZipFile(io.BytesIO(admin.post(url, {"export": ""}).getvalue()))
    assert "xyzzy" in archive.read("questions.json").decode()
    admin.post(url, confirmed)
    work()

    assert holders("xyzzy") == set()
    assert admin.post(url, confirmed).status_code == 404  # from a page left open


def test_a_report_that_comes_after_an_erasure_does_not_keep_the_phone(customer, worker):
    customer.reach("TRIAGE")
    late = {"id": customer.messages[-1].provider_id, "status": "read"}
    erase("--contact", customer.phone)
    post_webhook(cloud_body({"statuses": [late | {"recipient_id": customer.phone}]}))
    worker.work()
    worker.wait(3601)
    assert not any(customer.phone.encode() in bytes(i.body) for i in WebhookItem.objects.all())


@pytest.mark.parametrize("typed", ["pessoa exemplo", "pessoa@example.com", "529.982.247-25", None])
def test_it_finds_whoever_asks_as_the_inbox_does(new_customer, typed):
    asker, other = new_customer(name="Zé").reach("CONFIRM"), new_customer(name="Jo").reach("TRIAGE")
    typed = typed or f"({asker.phone[2:4]}) {asker.phone[4:9]}-{asker.phone[9:]}"
    listed = signed_in("admin").get("/admin/conversations/contact/", {"q": typed}).text
    assert (asker.phone in listed, other.phone in listed) == (True, False)
