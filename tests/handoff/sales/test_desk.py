from core.auth.tokens import issue_token
from core.models import AuditEntry, Job
from handoff.actions import closing, ownership
from handoff.actions.corrections import correct_field
from handoff.models import EGestor, HubSpot, ViaCep
from handoff.sales.actions import validate_and_register
from tests.support.admin_pages import signed_in, submit
from tests.support.providers import says
from tests.support.queries import recorded_queries
from tests.support.sales import CUSTOMERS


def test_it_costs_a_move_one_query_and_no_job_when_nothing_is_set_up(customer):
    script = {"triagem": says(2, segment="VAREJO", intent="servico"), "coleta": says(1)}
    with recorded_queries() as queries:
        customer.ask(qualificacao=says(2, servico="Banner", tamanho="2x1"), **script)
    assert customer.session.state == "DATA_COLLECT"
    assert sum("handoff_hubspot" in query for query in queries) == 2
    assert not Job.objects.filter(kind="sales.send").exists()


def test_it_shows_a_refusal_and_recovers_on_retry(crm, erp, confirm, providers, desk, work):
    providers.on("POST", CUSTOMERS, (400, {"errMsg": "<b>Inválido</b> erp-key"}), times=1)
    session = confirm()
    url = session.get_absolute_url()
    page = desk.get(url).text
    assert session.handoff_reason == "api_failure"
    assert "&lt;b&gt;Inválido" in page
    assert "erp-key" not in page

    assert desk.post(f"{url}sales/hubspot/retry/").status_code == 409
    assert desk.post(f"{url}sales/egestor/retry/").status_code == 204
    work()
    session.refresh_from_db()
    assert (session.handoff_reason, len(erp.customers), len(crm.deals)) == ("", 1, 1)


def test_it_gives_up_on_a_long_outage(erp, confirm, providers, worker):
    providers.on("POST", CUSTOMERS, (503, {}))
    session = confirm()
    assert (session.handoff_reason, "503" in session.sales_records.get().cause) == ("", True)
    worker.wait(7 * 3600)
    session.refresh_from_db()
    assert (session.handoff_reason, session.sales_records.get().status) == ("api_failure", "failed")


def test_it_lets_the_owner_register_an_unfinished_lead(crm, erp, customer, desk, ana, bia, work):
    session = customer.reach("CONFIRM").session
    session.cadastral_data |= {"cep": "12", "email": ""}
    session.save()
    ownership.take_over(session.pk, user=ana)
    work()
    assert not crm.contacts
    api, as_bia = f"/api/v1/sessions/{session.pk}/", {"Authorization": f"Token {issue_token(bia)}"}
    refused = desk.post(f"{api}register/", {}, "application/json", headers=as_bia)
    assert refused.json()["code"] == "not_owner"
    url = f"{session.get_absolute_url()}register/"
    assert "E-mail, CEP" in desk.post(url).text

    correct_field(session.pk, user=ana, key="cep", value="01001-000")
    correct_field(session.pk, user=ana, key="email", value="pessoa@example.com")
    assert [desk.post(url).status_code for _ in range(2)] == [204, 409]
    work()
    records = desk.get(f"{api}sales/", headers=as_bia).json()["results"]
    assert {r["target"]: r["status"] for r in records} == {"hubspot": "done", "egestor": "done"}
    assert (customer.session.confirmed_at, customer.session.validation.user) == (None, ana)
    assert AuditEntry.objects.get(action="LEAD_VALIDATED").actor == ana


def test_it_is_set_up_in_the_admin_without_showing_secrets(company):
    admin, page = signed_in("admin"), "/admin/handoff/hubspot/1/change/"
    submit(admin, "/admin/handoff/hubspot/add/", token="crm-key", stage_HUMAN="talking")
    submit(admin, page, stage_CLOSED="won")
    crm = HubSpot.objects.get()
    assert (crm.token, crm.stages) == ("crm-key", {"HUMAN": "talking", "CLOSED": "won"})
    assert "crm-key" not in admin.get(page).text
    submit(admin, "/admin/handoff/egestor/add/", personal_token="erp-key")
    submit(admin, "/admin/handoff/viacep/add/")
    assert (EGestor.objects.get().personal_token, ViaCep.objects.get().active) == ("erp-key", True)


def test_it_registers_a_returning_customer_from_what_the_card_shows(erp, confirm, customer, ana):
    first = confirm()
    ownership.take_over(first.pk, user=ana)
    closing.close(first.pk, user=ana)
    session = customer.reach("HUMAN", ana).session
    correct_field(session.pk, user=ana, key="descricao_solicitacao", value="Outro banner")
    validate_and_register(session.pk, user=ana)
    assert customer.session.cadastral_data["email"] == "pessoa@example.com"
