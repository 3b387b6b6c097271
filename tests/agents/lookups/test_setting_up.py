"""Lookups in the company file and in the admin."""

import html
import re
from pathlib import Path

import pytest
import yaml

from agents.lookups.running import consult, read
from agents.models import Lookup
from agents.profile import current_profile
from backoffice.company_file import import_company
from backoffice.company_file.exporting import export_company
from backoffice.company_file.problems import InvalidCompanyFile
from core.models import AuditEntry
from tests.support.admin_pages import inputs_of, signed_in, submit
from tests.support.erp import TOKEN, create_lookup, order, order_lookup, serve

ADMIN = "/admin/agents/lookup"
NOWHERE = "https://erp.example.com"


def load(providers, **changes):
    entry = order_lookup(providers, headers={"Authorization": "Bearer ${ERP_TOKEN}"}) | changes
    import_company(yaml.safe_dump({"lookups": [entry]}), {"ERP_TOKEN": TOKEN})


def test_an_export_has_no_secret_and_imports_back_unchanged(company, providers):
    load(providers)
    (before,) = current_profile().lookups
    exported = export_company()
    import_company(exported, {})
    assert current_profile().lookups == (before,)
    assert TOKEN not in exported + repr(before)
    assert TOKEN not in Lookup.objects.extra(select={"raw": "headers"}).get().raw

    serve(providers, order("11988887777"))
    assert consult(before, {"numero": "1"}, phone="5511988887777").outcome == "found"
    assert providers.requests[0].headers["Authorization"] == f"Bearer {TOKEN}"


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"owner": None}, "owner"),
        ({"owner": None, "public": False}, "owner"),
        ({"owner": "'11988887777'"}, "owner"),
        ({"public": True}, "public"),
        ({"owner": None, "url": f"{NOWHERE}/{{numero}}#{{contact.phone}}"}, "url"),
        ({"url": f"{NOWHERE}/{{contact.external_id}}{{numero}}"}, "url"),
        ({"url": "https://{numero}.example.com/"}, "url"),
        ({"url": f"{NOWHERE}{{numero}}"}, "url"),
        ({"url": f"{NOWHERE}/?{{numero}}=1"}, "url"),
        ({"url": f"{NOWHERE}/{{numero}}/{{contact.email}}"}, "url"),
        ({"url": f"{NOWHERE}/{{numero"}, "url"),
        ({"url": f"https://eu:{TOKEN}@erp.example.com/{{numero}}"}, "url"),
        ({"url": f"{NOWHERE}/pedidos"}, "parameters"),
        ({"parameters": ["numero"]}, "parameters"),
        ({"show": []}, "show"),
        ({"show": ["previsão"]}, "show"),
        ({"headers": {"Authorization": f"{TOKEN}\nX: 1"}}, "headers"),
        ({"headers": {"Authorization": f"{TOKEN}é"}}, "headers"),
        ({"headers": {"Host": TOKEN}}, "headers"),
        ({"headers": [TOKEN]}, "headers"),
        ({"code": "payment"}, "code"),
    ],
)
def test_the_file_names_what_is_wrong(company, providers, changes, key):
    with pytest.raises(InvalidCompanyFile, match=rf"lookups\[0\]\.{key}") as refusal:
        load(providers, **changes)
    assert TOKEN not in str(refusal.value)
    assert not Lookup.objects.exists()


@pytest.mark.parametrize(
    "changes", [{"public": True}, {"url": f"{NOWHERE}/{{contact.phone}}/{{numero}}"}]
)
def test_there_are_two_other_ways_to_say_whose_it_is(company, providers, changes):
    load(providers, owner=None, **changes)
    assert [lookup.owner for lookup in current_profile().lookups] == [""]


def test_an_admin_adds_one_and_is_led_to_try_it(company, providers):
    admin = signed_in("admin")
    typed = order_lookup(
        providers,
        headers=f"Authorization: Bearer {TOKEN} | X-Loja: 7",
        parameters="numero: O número: só dígitos",
        show="status\r\nentrega.previsao",
    )
    refused = submit(admin, f"{ADMIN}/add/", **typed | {"owner": ""})
    assert "give “owner”" in refused.text
    assert TOKEN not in refused.text

    saved = admin.post(f"{ADMIN}/add/", inputs_of(refused) | {"owner": typed["owner"]})
    row = Lookup.objects.get()
    assert saved.url == f"{ADMIN}/{row.pk}/try/"
    assert row.headers == f"Authorization: Bearer {TOKEN}\nX-Loja: 7"
    assert row.parameters == [{"key": "numero", "description": "O número: só dígitos"}]
    assert TOKEN not in admin.get(f"{ADMIN}/{row.pk}/change/").text
    assert TOKEN not in str(list(AuditEntry.objects.values()))


def test_stored_headers_stay_but_do_not_follow_the_address_elsewhere(company, providers):
    admin, row = signed_in("admin"), create_lookup(providers)
    page = f"{ADMIN}/{row.pk}/change/"
    assert submit(admin, page, description="Outra.").status_code == 302
    assert Lookup.objects.get().definition().parameters == row.definition().parameters
    assert TOKEN in Lookup.objects.get().headers

    moved = f"{NOWHERE}/{{numero}}"
    assert "Enter the headers again" in submit(admin, page, url=moved).text
    assert submit(admin, page, url=moved, forget_headers="on").status_code == 302
    assert Lookup.objects.values_list("url", "headers").get() == (moved, "")


@pytest.mark.parametrize(
    ("status", "phone", "cause"),
    [
        (200, "11988887777", ""),
        (200, "21977776666", "this phone is not at “cliente.telefone”"),
        (404, None, "no such record"),
        (401, None, "refused the credentials"),
    ],
)
def test_the_trial_shows_what_the_agent_would_see(company, providers, status, phone, cause):
    admin, row = signed_in("admin"), create_lookup(providers)
    serve(providers, order(phone, "<b>Pronto</b>"), status)
    typed = {"phone": "(11) 8888-7777", "argument-numero": "4471"}
    page = submit(admin, f"{ADMIN}/{row.pk}/try/", **typed).text
    seen = consult(row.definition(), {"numero": "4471"}, phone="5511988887777")
    assert html.unescape(re.search(r'<p role="status"[^>]*>([^<]*)</p>', page)[1]) == seen.text
    assert cause in page
    assert ("The cause" in page) == bool(cause)
    assert "margem-oculta" not in page
    assert AuditEntry.objects.filter(action="LOOKUP_TRIED", actor=admin.user).count() == 1


def test_the_manuals_recipe_works_as_written(db):
    page = (Path(__file__).parents[3] / "docs/connect/lookups.md").read_text("utf-8")
    recipe = page.split("## Recipe")[1]
    import_company(recipe.split("```yaml\n")[1].split("```")[0], {"N8N_TOKEN": TOKEN})
    answer, seen = (block.split("\n```")[0] for block in recipe.split("```json\n")[1:])
    (lookup,) = current_profile().lookups
    assert read(lookup, yaml.safe_load(answer), phone="5511988887777").text == seen
