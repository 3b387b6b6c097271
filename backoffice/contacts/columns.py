"""The headers that Excel users, ERPs, Google Contacts and Chatwoot give a list of customers."""

from collections.abc import Sequence

from agents.profile import Field
from backoffice.tables.sheets import Limits
from backoffice.tables.table import Layout
from conversations.models.contacts import NAME_KEY
from handoff.customers.spreadsheet import OPT_OUT_HEADER, column_fields

LIMITS = Limits(megabytes=30, rows=200_000)
PHONES = ("whatsapp", "mobile", "phone", "mobile 2", "phone 2", "phone 3")  # the likeliest first
NAME_PARTS = ("first name", "middle name", "last name")

_HEADERS = {
    "name": "Nome",
    "first name": "Primeiro nome",
    "middle name": "Nome do meio",
    "last name": "Sobrenome",
    "legal name": "Razão social",
    "whatsapp": "WhatsApp",
    "mobile": "Celular",
    "phone": "Telefone",
    "mobile 2": "Celular 2",
    "phone 2": "Telefone 2",
    "phone 3": "Telefone 3",
    "area code": "DDD",
    "account owner": "Responsável",
    "labels": "Etiquetas",
    "external id": "Id externo",
    "opt out": OPT_OUT_HEADER,
}
_SYNONYMS = {
    "name": ["nome completo", "nome do cliente", "cliente", "nome razao social", "full name"],
    "first name": ["given name"],
    "middle name": ["additional name"],
    "last name": ["family name"],
    "whatsapp": ["whats", "zap", "whatsapp celular", "celular whatsapp", "telefone whatsapp"],
    "mobile": ["cel", "celular 1", "telefone celular", "fone celular", "mobile phone"],
    "phone": ["tel", "fone", "telefones", "telefone 1", "fone 1", "phone number", "phone 1 value"],
    "phone 2": ["fone 2", "telefone fixo", "fixo", "phone 2 value"],
    "phone 3": ["fone 3", "telefone comercial", "phone 3 value"],
    "account owner": ["owner", "vendedor", "vendedora", "atendente"],
    "labels": ["etiqueta", "tags", "marcadores", "group membership"],
    # Not a bare "id", which is the exporting program's: lookups show data by the external id.
    "external id": ["identifier", "codigo", "cod", "codigo do cliente", "cod cliente"],
    "opt out": ["optout", "opted out", "descadastrado"],
}
# For the first registration field of a type, or the one with a key.
_FIELD_SYNONYMS = {
    "email": ["email", "e mail", "e mail 1 value", "e mail address", "email address"],
    "cpf_cnpj": ["cpf cnpj", "cnpj cpf", "cpf ou cnpj", "cpf", "documento"],
    "cep": ["cep", "address 1 postal code"],
    "endereco": ["address 1 street"],
    "cidade": ["municipio", "city", "address 1 city"],
    "instituicao": ["empresa", "company name", "organization name", "organization 1 name"],
}


def columns_of(field: Field) -> tuple[str, str]:
    """ERPs keep CPF and CNPJ apart, so a field may have a second column."""
    return f"field {field.key}", f"second {field.key}"


def layout_for(fields: Sequence[Field]) -> Layout:
    """Where spellings clash, the later entry wins: the company's own words come last."""
    headers, synonyms, unused = dict(_HEADERS), dict(_SYNONYMS), dict(_FIELD_SYNONYMS)
    for field in fields:
        if field.key == NAME_KEY:
            synonyms["name"] = [*synonyms["name"], field.label]
    for field in column_fields(fields):
        first, second = columns_of(field)
        if field.type == "cpf_cnpj" and field.type in unused:
            headers[second] = "CNPJ"
        usual = unused.pop(field.key, None) or unused.pop(field.type, [])
        headers[first], synonyms[first] = field.label, [field.key, *usual]
    return Layout(headers, synonyms, keys=PHONES[:3], title="Clientes", limits=LIMITS)
