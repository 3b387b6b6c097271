import pytest

from agents.profile import Field
from agents.validation import as_text, invalid_fields, normalise

MOBILE = "+5541999990000"
VALID = {
    "text": {" Ana Exemplo ": "Ana Exemplo", 100: "100"},
    "email": {
        " Ana@Example.INVALID ": "ana@example.invalid",
        "a @ b.example": "a@b.example",
        "\u200ba\u2011b@c.example": "a-b@c.example",
    },
    "phone": {
        "(41) 99999-0000": MOBILE,
        "041 99999 0000": MOBILE,
        "41 9999-0000": MOBILE,
        "554199990000": MOBILE,
        "+55 (41) 9 9999-0000": MOBILE,
        5541999990000: MOBILE,
        "55 9999-0000": "+5555999990000",
        "(41) 3333-4444": "+554133334444",
        "+1 415 555 2671": "+14155552671",
        "14155552671": "+14155552671",
        "351912345678": "+351912345678",
        "+5215512345678": "+525512345678",
        "+54 9 11 2345-6789": "+5491123456789",
        "\u2066+55\u00a041 99999\u22120000\u2069": MOBILE,
    },
    "cpf_cnpj": {
        "529.982.247-25": "52998224725",
        "11.222.333/0001-81": "11222333000181",
        "12.abc.345/01de-35": "12ABC34501DE35",
        1234567890: "01234567890",
        4252011000110: "04252011000110",
    },
    "cep": {"80.010-000": "80010000", 1310100: "01310100", 80010000.0: "80010000"},
}
INVALID = {
    "text": ["", " \n", None, True, ["Ana"], {"a": 1}, float("nan")],
    "email": ["ana", "ana@example", "ana@localhost", "a b@example.invalid"],
    "phone": ["99999-0000", "123", "(20) 99999-0000", "não tenho"],
    "cpf_cnpj": ["529.982.247-26", "111.111.111-11", "0" * 14, "12ABC34501DE36", "1234567890", 0],
    "cep": ["1310100", "800100000", "8001000a", 123],
}


@pytest.mark.parametrize(
    ("kind", "value", "stored"), [(k, *pair) for k in VALID for pair in VALID[k].items()]
)
def test_it_forgives_spelling(kind, value, stored):
    assert normalise(kind, value) == stored
    assert normalise(kind, stored) == stored


@pytest.mark.parametrize(("kind", "value"), [(k, v) for k in INVALID for v in INVALID[k]])
def test_it_refuses_what_is_wrong(kind, value):
    assert normalise(kind, value) is None


def test_it_keeps_an_invalid_value_as_text():
    assert [as_text("cpf_cnpj", value) for value in (" 12x ", 123, [1])] == ["12x", "123", ""]


def test_it_lists_missing_and_invalid_fields_in_order():
    fields = [Field(kind, kind, kind, "?") for kind in ("text", "email", "cep")]
    assert invalid_fields(fields, {"email": "a@b.example", "cep": "1"}) == [fields[0], fields[2]]
