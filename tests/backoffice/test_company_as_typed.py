from datetime import datetime
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.utils import translation

from agents.models import Article, Parameter, Service
from backoffice.company_file import InvalidCompanyFile, export_company, import_company
from backoffice.evaluation.case_files import read_cases
from backoffice.evaluation.case_format import InvalidCases
from core.models import Company

STARTER = Path(__file__).parents[2] / "docs" / "setup" / "company.yaml"
CHOICES = "services:\n- {code: a, name: A, parameters: [{key: e, question: Q, choices: %s}]}"
ARTICLE = "knowledge:\n- code: a\n  title: A\n  content: %s"


@pytest.fixture(autouse=True)
def _in_english(db):
    with translation.override("en"):
        yield


def run(tmp_path, command, text):
    (file := tmp_path / "file").write_text(text, encoding="utf-8")
    call_command(command, file, stdout=(said := StringIO()))
    return said.getvalue()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (ARTICLE % "Rua das Flores, 10, sala #12, Curitiba", "line 4: .*“#”"),
        (ARTICLE % "Sala # 12", "line 4: .*“#”"),
        (ARTICLE % "#1 em vendas", "line 4: .*“#”"),
        (CHOICES % "[0,5 mm, 1,5 mm]", "line 2: .*comma"),
        (CHOICES % "[0,125 mm]", "line 2: .*comma"),
        ("services: [{code: a, name: A, price: R$ 45,50}]", "line 1: .*comma"),
    ],
)
def test_it_names_the_line_where_yaml_would_cut_a_value(source, cause):
    with pytest.raises(InvalidCompanyFile, match=cause):
        import_company(source, {})


def test_it_names_it_in_a_file_of_cases_too():
    with pytest.raises(InvalidCases, match=r"line 3: .*“#”"):
        read_cases("- name: a\n  messages:\n  - Cadê o pedido #12?")


def test_it_keeps_comments_quotes_and_plain_lists():
    import_company(ARTICLE % '"Sala #12" #nova', {})
    assert Article.objects.get().content == "Sala #12"
    import_company(ARTICLE % "Sala 12 # nova", {})
    assert Article.objects.get().content == "Sala 12"
    import_company(CHOICES % "[10,20,50]", {})
    assert Parameter.objects.get().choices == ["10", "20", "50"]
    import_company("policy:\n  burst_seconds: 2,5\n  max_bot_turns: 9 #antes 5", {})
    assert Company.current().burst_seconds == 2.5


@pytest.mark.parametrize("encoding", ["cp1252", "cp850"])
def test_it_reads_a_file_in_a_windows_code_page(encoding):
    import_company("company:\n  name: Gráfica São João\n".encode(encoding), {})
    assert Company.current().name == "Gráfica São João"


def test_it_reads_brazilian_holidays_and_hours_past_midnight():
    hours = "{fri: 19:00-01:00, sat: 00:30-02:00}"
    import_company(f"company: {{holidays: [Nacional, 11/06/2027], business_hours: {hours}}}", {})
    schedule = Company.current().schedule

    def at(moment):
        return datetime.fromisoformat(f"2027-{moment}-03:00")

    assert schedule.is_open(at("06-05 00:15"))
    assert schedule.open_seconds(at("06-04 00:00"), at("06-06 00:00")) == 7 * 3600
    assert not schedule.is_open(at("06-11 20:00"))
    assert not schedule.is_open(at("01-01 20:00"))


def test_it_deactivates_only_what_a_file_made(tmp_path):
    import_company("services: [{code: a, name: A}, {code: b, name: B}]", {})
    run(tmp_path, "import_catalog", "Nome;Perguntas\nA;Qual cor?\nFaixa;Qual cor?")
    Article.objects.create(code="admin", title="Feito no admin")
    import_company(export_company(), {})

    said = run(tmp_path, "import_company", "services: [{code: a, name: A}]\nknowledge: []")
    active = dict(Service.objects.values_list("name", "active"))
    assert active == {"A": True, "B": False, "Faixa": True}
    assert Article.objects.get().active
    assert not Parameter.objects.filter(active=False).exists()
    assert "services: Faixa" in said.partition("Kept")[2]


def test_the_starter_file_imports_as_it_is():
    import_company(STARTER.read_bytes(), {})
    assert Service.objects.get().parameters.exists()


def test_it_warns_of_asking_for_a_cpf(tmp_path):
    field = "registration: [{key: a, label: A, question: Q, type: %s}]"
    assert "WhatsApp's policy" in run(tmp_path, "import_company", field % "cpf_cnpj")
    assert "policy" not in run(tmp_path, "import_company", field % "email")
