from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from agents.models import Article, Parameter, RegistrationField, Service
from backoffice.company_file import InvalidCompanyFile, export_company, import_company
from conversations.models import Number
from core.models import AuditEntry, Company
from handoff.models import HubSpot, ViaCep, WebhookEndpoint
from sac.models import Account, Application

SAMPLE = Path(__file__).with_name("company.yaml").read_text(encoding="utf-8")
ENVIRON = {"TOKEN": "hush: #token"}


@pytest.fixture(autouse=True)
def imported(db):
    with translation.override("en"):
        import_company(SAMPLE, ENVIRON)
        yield


def stored():
    models = (Service, Parameter, RegistrationField, Article, Number, Application, Account)
    rows = [list(m.objects.values()) for m in (*models, HubSpot, ViaCep, WebhookEndpoint)]
    return [*rows, Company.objects.values().get() | {"revision": None}]


def problems_of(source):
    before = stored()
    with pytest.raises(InvalidCompanyFile) as raised:
        import_company(source, ENVIRON)
    assert stored() == before
    assert "hush" not in str(raised.value)
    return raised.value.problems


def test_it_reads_unquoted_scalars_as_written():
    service, number, company = Service.objects.first(), Number.objects.get(), Company.current()
    assert (service.code, service.price) == ("007", "45.00")
    assert service.parameters.first().choices == ["sim", "no"]
    assert (number.bot, number.phone_number_id) == ("on", "012345678901234567890")
    assert number.access_token == "hush: #token"
    assert company.business_hours == {"mon": "08:00-18:00"}
    assert company.holidays == ["2030-12-24", "national"]
    assert (company.burst_seconds, company.text_handoff) == (2.5, "Já chamo alguém.")
    assert not Article.objects.get().active
    assert [field.per_request for field in RegistrationField.objects.all()] == [False, True]
    assert AuditEntry.objects.get().action == "COMPANY_IMPORTED"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_reads_files_saved_on_windows(encoding):
    before = stored()
    import_company(SAMPLE.replace("\n", "\r\n").encode(encoding), ENVIRON)
    assert stored() == before


def test_it_keeps_what_the_file_leaves_out():
    import_company("policy: {max_bot_turns: 5}\ncompany: {holidays: national}", {})
    company = Company.current()
    assert (company.max_bot_turns, company.holidays) == (5, ["national"])
    assert (company.burst_seconds, company.name) == (2.5, "Gráfica Fictícia")
    assert Service.objects.filter(active=True).count() == 2


def test_it_deactivates_missing_entries_and_brings_them_back():
    before = stored()
    import_company("services: [{code: 007, name: Cartão}]\nwhatsapp: []\nwebhooks: []", {})
    assert list(Service.objects.values_list("active", "price")) == [(True, ""), (False, "")]
    for model in (Parameter, Number, WebhookEndpoint):
        assert set(model.objects.values_list("active", flat=True)) == {False}
    import_company(SAMPLE, ENVIRON)
    assert stored() == before


def test_it_keeps_the_order_of_the_file():
    import_company("services: [{code: banner, name: B}, {code: 007, name: C}]", {})
    assert [service.code for service in Service.objects.all()] == ["banner", "007"]


def test_an_export_holds_no_secret_and_imports_without_a_change():
    before, exported = stored(), export_company()
    assert "hush" not in exported
    assert Service.objects.get(code="banner").description == "Escreva ${nome} no modelo."
    import_company(exported, {})
    assert stored() == before


def test_it_does_not_bring_back_a_spent_refresh_token():
    Account.objects.update(refresh_token="renewed")
    import_company(SAMPLE, ENVIRON)
    assert Account.objects.get().refresh_token == "renewed"
    import_company(SAMPLE.replace("hush-first", "second"), ENVIRON)
    assert Account.objects.get().refresh_token == "second"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("", "empty"),
        ("- a", "no section"),
        ("polcy: {}", "polcy: Unknown key. Did you mean “policy”?"),
        ("policy: [a]", "policy: Give “key: value” pairs"),
        ("policy: {burst_seconds: nan}", "policy.burst_seconds: Give a number"),
        ("policy: {idle_seconds: 99999999999999999999}", "policy.idle_seconds: Ensure"),
        ("policy: {idle_seconds: 1, idle_seconds: 2}", "policy.idle_seconds: This key is repeated"),
        ('company: {name: "a\\0"}', "company.name: It holds a NUL"),
        ("company: {name: [a]}", "company.name: Give a single value"),
        ("company: {business_hours: {mon: 9h}}", "company.business_hours: mon"),
        ("company:\n\tname: hush", "line 2: Use spaces"),
        ("company:\n  name:\xa0hush\n  about: b", "no-break space"),
        ("```yaml\ncompany:\n  name: hush\n```", "line 1: Remove the ```"),
        (b"company: {name: \x07}", "encoding UTF-8"),
        ("texts: {handoff: ''}", "texts.handoff: This field cannot be blank"),
        ("intents: []", "intents: The list needs “servico”"),
        ("company:\n  name:", "company.name: This field cannot be blank"),
        ("segments: A, B", "segments: Write a list"),
        ("segments: &a [*a]", "nested too deeply"),
        ("services: {code: a}", "services: Give a list"),
        ("services: [{code: a, name: A}, {code: a, name: B}]", "services[1].code: services[0] has"),
        ("whatsapp: [{instance: loja, bot: maybe}]", "whatsapp[0].bot: “maybe”"),
        ("whatsapp: [{instance: nova}]", "whatsapp[0].app_secret: This provider needs it"),
        ("hubspot:\n  token: ${ABSENT}", "hubspot.token: The environment variable ABSENT"),
        ("hubspot: {token:hush}", "hubspot.token…: Unknown key"),
        ('hubspot:\n  token: "hush', "line 2"),
        ("webhooks: [{url: hush, secret: hush!}]", "webhooks[0].secret: Give “whsec_”"),
        ("webhooks: [{stored: elsewhere/9}]", "webhooks[0].url: An export leaves it out"),
    ],
)
def test_it_names_the_key_and_the_cause(source, expected):
    assert expected in "\n".join(problems_of(source))


def test_it_reports_every_problem_and_changes_nothing():
    source = """
    company: {name: Outra}
    policy: {max_bot_turns: many}
    services: [{code: new, parameters: [{key: a b, question: Q}]}]
    """
    paths = [problem.split(":")[0] for problem in problems_of(source)]
    assert paths == ["policy.max_bot_turns", "services[0].name", "services[0].parameters[0].key"]


def test_the_commands_read_and_write_files(tmp_path):
    path, output = tmp_path / "company.yaml", StringIO()
    with pytest.raises(CommandError, match="Cannot read it"):
        call_command("import_company", path)
    call_command("export_company", stdout=output)
    path.write_text(output.getvalue().replace("Gráfica", "Oficina"), encoding="utf-8")
    call_command("import_company", path)
    assert Company.current().name == "Oficina Fictícia"


def test_the_command_names_what_it_deactivated_once(tmp_path):
    path, first, second = tmp_path / "company.yaml", StringIO(), StringIO()
    path.write_text("services: [{code: 007, name: Cartão}]\nwebhooks: []", encoding="utf-8")
    call_command("import_company", path, stdout=first)
    call_command("import_company", path, stdout=second)
    endpoint, named = WebhookEndpoint.objects.get(), first.getvalue().split("\n  ")[1:]
    assert f"services: {Service.objects.get(code='banner')}" in named
    assert any(line.startswith("services[0].parameters: ") for line in named)
    assert named[-1] == f"webhooks: {endpoint}\n"
    assert endpoint.url not in first.getvalue()
    assert second.getvalue() == "Imported: services, webhooks\n"
