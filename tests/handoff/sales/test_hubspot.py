from handoff.actions import closing, ownership
from handoff.actions.corrections import correct_field
from handoff.models import HubSpot
from tests.support.sales import OBJECTS, unanswered


def test_it_makes_one_contact_and_a_deal_that_follows_the_session(crm, confirm, ana, work):
    session = confirm()
    ((contact_id, contact),), ((deal_id, deal),) = crm.contacts.items(), crm.deals.items()
    assert (contact["email"], contact["lastname"]) == ("pessoa@example.com", "Exemplo")
    assert (deal["dealstage"], crm.links) == ("waiting", {(deal_id, contact_id)})

    deal["dealname"] = "Renamed by sales"
    ownership.take_over(session.pk, user=ana)
    closing.close(session.pk, user=ana)
    work()
    assert (deal["dealstage"], deal["dealname"]) == ("talking", "Renamed by sales")


def test_it_does_not_duplicate_when_answers_are_lost(crm, confirm, providers, worker):
    crm.keyed.add("deals")
    providers.on("POST", OBJECTS + "/contacts", unanswered(crm.create), times=1)
    providers.on("POST", OBJECTS + "/deals/batch/upsert", unanswered(crm.upsert), times=1)
    session = confirm()
    assert session.sales_records.get().status == "pending"
    worker.wait(10)
    worker.wait(10)
    assert (len(crm.contacts), len(crm.deals), len(crm.links)) == (1, 1, 1)
    assert session.sales_records.get().status == "done"


def test_it_only_fills_the_blanks_of_a_contact_met_through_a_conflict(crm, confirm, providers):
    known = {"email": "pessoa@example.com", "firstname": "Dra. Pessoa", "phone": "+551133334444"}
    crm.contacts["7"] = dict(known)
    providers.on("GET", OBJECTS + "/contacts/.+", (404, {}), times=1)
    confirm()
    assert list(crm.contacts) == ["7"]
    assert crm.contacts["7"].items() >= (known | {"city": "São Paulo"}).items()


def test_it_gives_a_returning_customer_a_second_deal_only(crm, confirm, ana, work):
    first = confirm()
    ownership.take_over(first.pk, user=ana)
    closing.close(first.pk, user=ana)
    confirm(email="nova@example.com", cidade="Santos")
    (contact,) = crm.contacts.values()
    assert (contact["email"], contact["city"], len(crm.deals)) == (
        "pessoa@example.com",
        "Santos",
        2,
    )


def test_it_leaves_alone_the_contact_that_a_mistyped_email_matched(crm, confirm, ana, work):
    crm.contacts["7"] = {"email": "pessoa@example.com"}
    session = confirm()
    ownership.take_over(session.pk, user=ana)
    correct_field(session.pk, user=ana, key="email", value="certa@example.com")
    work()
    assert [c["email"] for c in crm.contacts.values()] == [
        "pessoa@example.com",
        "certa@example.com",
    ]


def test_it_names_the_scope_that_the_key_lacks(crm, confirm, providers):
    providers.on("POST", "/hubspot/crm/properties/.+", (403, {}))
    assert "crm.schemas.deals.write" in confirm().sales_records.get().cause


def test_it_projects_a_lead_without_email_once_and_to_the_crm_only(
    crm, erp, customer, providers, worker
):
    HubSpot.objects.update(project_unconfirmed=True)
    crm.keyed.add("contacts")
    providers.on("POST", OBJECTS + "/contacts/batch/upsert", unanswered(crm.upsert), times=1)
    customer.reach("CONFIRM")
    worker.wait(10)
    (contact,), (deal,) = crm.contacts.values(), crm.deals.values()
    assert (contact["email"], deal["dealstage"]) == ("pessoa@example.com", "new")
    assert all(contact.values())
    assert not providers.seen("/egestor/.+", ".+")


def test_it_sends_a_change_made_during_a_run_after_that_run(crm, confirm, providers, worker, ana):
    session, calls_meanwhile = confirm(), []
    ownership.take_over(session.pk, user=ana)

    def correct_meanwhile(request):
        correct_field(session.pk, user=ana, key="nome", value="Nome Certo")
        before = len(providers.seen("/hubspot/.+", ".+"))
        worker.work()
        calls_meanwhile.append(len(providers.seen("/hubspot/.+", ".+")) - before)

    providers.on("PATCH", OBJECTS + "/deals/.+", correct_meanwhile, times=1)
    worker.work()
    assert (calls_meanwhile, session.sales_records.get().status) == ([0], "pending")
    worker.wait(5)
    assert [contact["lastname"] for contact in crm.contacts.values()] == ["Certo"]
    assert session.sales_records.get().status == "done"
