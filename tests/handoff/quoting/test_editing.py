import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents.models import Adjustment, RegistrationField, Service
from agents.profile import invalidate_profile
from conversations.models import Session
from core.models import AuditEntry
from handoff.notifications.anonymity import without_personal_data
from handoff.notifications.events import Notice
from tests.support.api import error_of
from tests.support.company import REGISTRATION
from tests.support.inbox import conversation
from tests.support.quotes import ORDER, change, quoted

ART = {"servico": "arte", "quantidade": 1}


def total(response):
    assert response.status_code == 200, response.text
    return response.json()["quote"]["total"]


def test_it_sums_a_change_and_keeps_what_was_confirmed(api, client, session, ana):
    changed = change(api, session, [ORDER[1], ART], adjustments=["pix"], discount_percent=10)
    assert total(changed) == "261.37"  # 307,50 - 15,38 - 30,75
    assert changed.json()["confirmed"]["total"] == "337.40"
    shown = api("GET", f"sessions/{session.pk}/").json()
    assert (shown["service"], shown["qualification_data"]) == ("lona", {"acabamento": "ilhós"})
    assert shown["quote"] == changed.json()["quote"]
    entry = AuditEntry.objects.get(action="QUOTE_DISCOUNTED")
    assert (entry.actor, entry.data) == (ana, {"amount": "30.75", "percentage": "10.00"})
    page = client.get(session.get_absolute_url()).text
    assert page.index("R$ 261,37") < page.index("havia confirmado") < page.index("R$ 337,40")


def test_an_untouched_line_keeps_its_price_until_asked(api, session):
    Service.objects.filter(code="lona").update(pricing={"amount": "70.00", "step": "0.5"})
    invalidate_profile()
    assert total(change(api, session, [*ORDER, ART])) == "397.40"
    assert total(change(api, session, reprice=True)) == "404.90"


def test_a_discount_does_not_disturb_what_left_the_catalog(api, session, ana):
    session = quoted(ana, adjustments=["pix", "entrega"])
    Service.objects.filter(code="lona").update(active=False)
    Adjustment.objects.update(active=False)
    invalidate_profile()
    kept = {"adjustments": ["pix", "entrega"]}
    assert total(change(api, session, discount_amount="20.53", **kept)) == "300.00"
    more = change(api, session, [ORDER[1] | {"quantidade": 9}])
    assert "“Lona impressa” não está no catálogo" in more.json()["detail"]


def test_free_delivery_ends_when_the_order_shrinks(api, session):
    assert total(change(api, session, adjustments=["entrega"])) == "337.40"
    assert total(change(api, session, ORDER[:1], adjustments=["entrega"])) == "104.90"


def test_the_owner_prices_only_what_the_catalog_does_not(api, session):
    front = {"servico": "fachada", "quantidade": 2}
    assert total(change(api, session, [front])) is None
    assert total(change(api, session, [front | {"price": "950.50"}])) == "1901.00"
    assert total(change(api, session, [front | {"price": "950.50"}, ART])) == "1961.00"
    assert AuditEntry.objects.get(action="QUOTE_PRICED").data["amount"] == "950.50"


@pytest.mark.parametrize(
    "body",
    [
        {"items": [{"servico": "visita", "quantidade": 500}]},
        {"items": [{"servico": "arte"}]},
        {"items": [ART | {"quantidade": -1}]},
        {"items": [ART | {"quantidade": "1.000"}]},
        {"items": [ART | {"price": "1.00"}]},
        {"items": [ART | {"servico": "caneca"}]},
        {"items": [ART | {"qualification_data": {"cor": "x" * 3000}}]},
        {"items": [ART] * 51},
        {"adjustments": ["amigo"]},
        {"discount_amount": "337.41"},
        {"discount_percent": -5},
        {"discount_percent": 5, "discount_amount": 5},
        {"discount": 5},
    ],
)
def test_it_refuses_what_it_would_have_to_guess(api, session, body):
    assert error_of(change(api, session, **body))[0] == 400
    assert Session.objects.get().quote == session.quote


def test_a_stale_page_or_a_colleague_undoes_nothing(api, session, bia):
    path = f"sessions/{session.pk}/quote/"
    body = {"version": api("GET", path).json()["version"], "items": [ART]}
    assert error_of(api("PUT", path, body, user=bia)) == (409, "not_owner")
    assert [total(api("PUT", path, body)) for _ in "12"] == ["60.00", "60.00"]
    assert error_of(api("PUT", path, body | {"items": ORDER})) == (409, "quote_changed")
    assert Session.objects.get().quote["total"] == "60.00"
    assert AuditEntry.objects.filter(action="QUOTE_EDITED").count() == 1


@pytest.mark.parametrize(
    ("typed", "chosen", "expected"),
    [("10", "reais", "110.00"), ("R$ 10", "percent", "110.00"), ("10%", "reais", "108.00")],
)
def test_a_sign_typed_with_the_discount_counts(client, session, typed, chosen, expected):
    path = f"/inbox/{session.pk}/quote/"
    form = {"version": client.get(path).context["version"], "row": "a", "a.code": "arte"}
    client.post(f"{path}save/", form | {"a.quantity": 2, "discount": typed, "discount_in": chosen})
    assert Session.objects.get().quote["total"] == expected


def test_removing_every_item_leaves_no_quote(api, client, session):
    emptied = change(api, session, []).json()
    assert (emptied["items"], emptied["quote"]) == ([], None)
    assert "R$ 337,40" in client.get(session.get_absolute_url()).text


def test_a_webhook_without_personal_data_has_amounts_and_no_parameters(api, session):
    shown = api("GET", f"sessions/{session.pk}/").json()
    fields = dict.fromkeys(Notice.__dataclass_fields__, "") | {"data": shown}
    data = without_personal_data(Notice(**fields)).data
    assert data["items"][0] == {"servico": "visita", "quantidade": 1000}
    assert data["quote"]["total"] == "337.40"


def test_more_items_cost_the_card_no_more_queries(api, client, session):
    for number in range(45):
        Service.objects.create(code=f"c{number}", name=f"Caixa {number}", price="R$ 1,00")

    def queries(count):
        change(api, session, [{"servico": f"c{n}", "quantidade": 1} for n in range(count)])
        with CaptureQueriesContext(connection) as made:
            for path in ("", "quote/"):
                assert f"Caixa {count - 1}" in client.get(session.get_absolute_url() + path).text
        return len(made)

    assert queries(30) <= queries(2)


def test_a_company_without_any_of_it_sees_nothing_new(client, company, ana):
    client.force_login(ana)
    page = client.get(conversation(state="HUMAN", operator=ana).get_absolute_url()).text
    assert "card-registration" in page
    assert [n for n in ("card-quote", "card-lookups", "open-reference") if n in page] == []


def test_an_optional_field_is_not_missing(api, client, company, ana):
    RegistrationField.objects.filter(key="endereco").update(required=False)
    invalidate_profile()
    client.force_login(ana)
    given = {key: value for key, value in REGISTRATION.items() if key != "endereco"}
    session = conversation(state="HUMAN", operator=ana, cadastral_data=given)
    page = client.get(session.get_absolute_url()).text
    assert ("8/8" in page, "Opcional</span>" in page, "entry--missing" in page) == (1, 1, 0)
    assert api("POST", f"sessions/{session.pk}/register/", {}).status_code == 200
