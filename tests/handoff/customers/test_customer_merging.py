import pytest
from django.db import transaction
from django.utils import timezone

from conversations.customers import contacts
from conversations.models import Contact
from conversations.receive.identity import recognise
from core.models import AuditEntry
from handoff.customers import editing, notes
from tests.support.inbox import conversation

identify = transaction.atomic(contacts.identify)
DESCRIBED = {
    "name": "Maria Lima",
    "fields": {"email": "maria@example.com"},
    "labels": ["VIP"],
    "owner": "ana",
    "external_id": "4471",
}


@pytest.mark.parametrize("described_first", [True, False])
def test_an_automatic_merge_keeps_what_the_company_wrote(add, api, described_first):
    steps = [lambda: add(**DESCRIBED), lambda: identify(["123@lid"], "Gatinha 22")]
    first, second = (step() for step in (steps if described_first else steps[::-1]))
    own = {"email": "old@example.com", "cep": "01001000"}
    Contact.objects.filter(phone="").update(fields=own, opted_out="all")
    with transaction.atomic():
        recognise(["123@lid", "551188887777"], timezone.now())
    merged = api("GET", f"contacts/{first.pk}/").json()
    expected = {"id": second.pk, "fields": own | DESCRIBED["fields"], "opted_out": "all"}
    assert merged == merged | DESCRIBED | expected
    assert api("GET", "contacts/").json()["results"] == [merged]
    first.refresh_from_db()
    assert (first.name, first.fields, first.external_id, first.owner) == ("", {}, "", None)


@pytest.mark.parametrize("main_is_older", [True, False])
def test_a_supervisor_merges_what_the_preview_showed(desk, add, api, ana, sofia, main_is_older):
    steps = [lambda: add(**DESCRIBED), lambda: conversation("Gatinha 22").contact]
    made = [step() for step in (steps if main_is_older else steps[::-1])]
    main, other = made if main_is_older else made[::-1]
    own = {"email": "old@example.com", "cep": "01001000"}
    editing.edit(other.pk, {"fields": own, "labels": ["Sul"], "opted_out": "marketing"}, user=ana)
    notes.add_note(other.pk, user=ana, text="Paga no Pix")
    address = f"/inbox/customers/{main.pk}/merge/{other.pk}/"
    preview = desk.get(address)
    assert "<del>old@example.com</del>" in preview.text
    for _ in range(2):
        page = desk.post(address, {"version": preview.context["preview"].version}, follow=True)
        assert "Paga no Pix" in page.text
        assert len(page.context["visits"]) == 1
    (merged,) = api("GET", "contacts/").json()["results"]
    assert merged == merged | DESCRIBED | {
        "phone": main.phone,
        "fields": own | DESCRIBED["fields"],
        "labels": ["Sul", "VIP"],
        "opted_out": "marketing",
    }
    assert AuditEntry.objects.get(action="CONTACTS_MERGED").actor == sofia


def test_a_stale_preview_merges_nothing(desk, add, ana, sofia):
    main, other = add(**DESCRIBED), add("11 95555-0000")
    address = f"/inbox/customers/{main.pk}/merge/{other.pk}/"
    version = desk.get(address).context["preview"].version
    editing.edit(other.pk, {"external_id": "9000"}, user=sofia)
    assert "<del>9000</del>" in desk.post(address, {"version": version}).text
    assert Contact.objects.filter(merged_into=None).count() == 2
