import pytest
import yaml

from backoffice.company_file import InvalidCompanyFile, export_company, import_company
from conversations.models import Number
from core.models import Department

FILE = """
whatsapp:
  - {instance: loja, provider: evolution, api_url: "http://evolution.test", api_key: k,
     webhook_secret: s, department: Financeiro, instructions: Fale só de boletos.}
departments:
  - {code: vendas, name: Vendas, members: [ana, BIA], assign: round_robin, limit: 3}
  - {code: financeiro, name: Financeiro, members: bia, business_hours: {mon: "09:00-12:00"}}
"""


def members():
    return {d.code: [m.username for m in d.members.all()] for d in Department.objects.all()}


def test_departments_make_the_round_trip(ana, bia):
    import_company(FILE, {})
    assert members() == {"vendas": ["ana", "bia"], "financeiro": ["bia"]}
    assert Number.objects.get(instance="loja").department.code == "financeiro"
    exported = export_company()
    assert yaml.safe_load(exported)["departments"][0]["members"] == ["ana", "bia"]
    import_company(exported, {})
    assert export_company() == exported


def test_a_later_file_replaces_members_and_deactivates_what_it_leaves_out(ana, bia):
    import_company(FILE, {})
    import_company("departments: [{code: vendas, name: Vendas}]", {})
    assert members() == {"vendas": [], "financeiro": ["bia"]}
    assert not Department.objects.get(code="financeiro").active


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("BIA", "beatriz", r"departments\[0\]\.members.*beatriz.*add_operator"),
        ("department: Financeiro", "department: caixa", "caixa.*vendas, financeiro"),
    ],
)
def test_an_unknown_name_is_refused_and_nothing_changes(ana, bia, right, wrong, said):
    with pytest.raises(InvalidCompanyFile, match=said):
        import_company(FILE.replace(right, wrong), {})
    assert not Department.objects.exists()
