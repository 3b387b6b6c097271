"""No one else's order."""

import json

import pytest

from tests.support.erp import TOKEN, order, serve

MINE, THEIRS = "(11) 98888-7777", "(21) 97777-6666"


def test_the_owner_sees_only_what_is_listed(ask, providers):
    serve(providers, order(MINE))
    seen = ask()
    assert seen.outcome == "found"
    assert json.loads(seen.text) == {"status": "A caminho", "entrega.previsao": "sexta-feira"}
    assert providers.seen("/erp/pedidos/4471", "GET")[0].headers["Authorization"].endswith(TOKEN)


@pytest.mark.parametrize("contact", ["5511988887777", "551188887777"])
@pytest.mark.parametrize(
    "written",
    [
        "+55 (11) 9 8888-7777",
        "11988887777",
        "1188887777",
        "551188887777",
        "011 98888.7777",
        "(011) 8888-7777",
        "0 15 11 98888-7777",
        "005511988887777",
        "11/98888-7777",
        "\u202a+55 11 98888\u20117777\u202c",
        "5511988887777@s.whatsapp.net",
        "Cel: (11) 98888-7777 (Maria)",
        "(11) 3333-4444 / (11) 98888-7777",
        "(11) 3333-4444 - (11) 98888-7777",
        "1133334444 11988887777",
        11988887777,
        5511988887777.0,
        [THEIRS, None, MINE],
    ],
)
def test_it_knows_the_number_in_any_spelling(ask, providers, contact, written):
    serve(providers, order(written))
    assert ask(phone=contact).outcome == "found"


@pytest.mark.parametrize(
    ("contact", "written"),
    [
        ("5511988887777", THEIRS),
        ("5511988887777", "98888-7777"),
        ("5511988887777", "(21) 98888-7777"),
        ("5511988887777", "+44 11988887777"),
        ("5511988887777", "7711988887777"),
        ("5511988887777", "(11) *****-7777"),
        ("5511933334444", "(11) 3333-4444"),  # a landline has no ninth digit
        ("51987654321", "(51) 98765-4321"),  # Peru, and Porto Alegre
        ("5511988887777", {"anterior": MINE}),
        ("5511988887777", True),
        ("5511988887777", None),
        ("", ""),
        ("", None),
        ("", "sem telefone"),
    ],
)
def test_anyone_elses_record_looks_like_a_missing_one(ask, providers, contact, written):
    missing = ask(phone=contact)
    serve(providers, order(written))
    assert ask(phone=contact) == missing
    assert missing.outcome == "not_found"


@pytest.mark.parametrize(
    ("contact", "written"),
    [
        ("351912345678", "+351 912 345 678"),
        ("5215512345678", "+52 55 1234 5678"),
        ("5555999998888", "(55) 99999-8888"),
    ],
)
def test_it_knows_foreign_numbers_and_the_area_code_55(ask, providers, contact, written):
    serve(providers, order(written))
    assert ask(phone=contact).outcome == "found"


@pytest.mark.parametrize(
    ("key", "owner", "show"),
    [
        (None, "cliente.telefone", "status"),
        (None, "[*].cliente.telefone", "[*].status"),
        ("pedidos", "pedidos[].cliente.telefone", "pedidos[].status"),
        ("pedidos", "pedidos.cliente.telefone", "pedidos"),
        ("pedidos", "pedidos[1].cliente.telefone", "pedidos[*].status"),
    ],
)
def test_a_list_keeps_only_the_contacts_entries(ask, providers, key, owner, show):
    def seen(*orders):
        serve(providers, {key: orders} if key else orders)
        return ask(owner=owner, show=[show])

    mixed = seen(order(THEIRS, "alheio"), order(MINE, "meu"), order(None, "alheio")).text
    assert "meu" in mixed
    assert "alheio" not in mixed
    assert seen(order(THEIRS), order(THEIRS)) == seen() == ask(owner=owner, show=[show])
    assert seen().outcome == "not_found"


def test_the_phone_may_be_in_one_of_several_fields(ask, providers):
    owner = 'fixo || "Celular do cliente" || contatos[].numero'
    for fields in ({"Celular do cliente": MINE}, {"contatos": [{"numero": MINE}]}):
        serve(providers, {"status": "Pronto", "fixo": THEIRS} | fields)
        assert "Pronto" in ask(owner=owner).text


def test_the_address_can_name_the_contact(ask, providers):
    serve(providers, order(None))
    url = (
        f"{providers.url}/erp/clientes/{{contact.external_id}}?fone={{contact.phone}}&n={{numero}}"
    )
    assert ask(url=url, owner="", phone="551188887777", external_id="C 7").outcome == "found"
    (call,) = providers.requests
    assert call.path == "/erp/clientes/C%207"
    assert call.query == {"fone": "5511988887777", "n": "4471"}


@pytest.mark.parametrize("blank", ["contact.phone", "contact.external_id"])
def test_it_never_asks_with_an_empty_identity(ask, providers, blank):
    serve(providers, order(None))
    seen = ask(url=f"{providers.url}/erp/pedidos?de={{{blank}}}", owner="", phone="")
    assert (seen.outcome, providers.requests) == ("not_found", [])
