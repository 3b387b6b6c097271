"""What may be written in a customer's record, in the spelling in which it is stored."""

from django.utils.translation import gettext as _

from agents.parser import contains_json
from agents.profile import Field
from agents.validation import as_text, normalise
from conversations.bot.gathering import MAX_VALUE
from core.errors import Invalid
from core.text import storable

LONGEST_NAME = 200
LONGEST_EXTERNAL_ID = 100


def checked_field(field: Field, value: object) -> str:
    text = as_text(field.type, value)
    if not text:
        raise Invalid("empty_value", _("Write the correct value first."))
    _check_length(text, MAX_VALUE)
    # A registration is read back to a returning customer, who must never be sent JSON.
    if contains_json(text) or (checked := normalise(field.type, text)) is None:
        raise Invalid("invalid_value", _advice(field.type))
    return checked


def checked_name(name: str) -> str:
    if contains_json(line := _line(name, LONGEST_NAME)):
        raise Invalid("invalid_value", _advice("text"))
    return line


def checked_external_id(external_id: str) -> str:
    return _line(external_id, LONGEST_EXTERNAL_ID)


def _line(text: str, limit: int) -> str:
    line = " ".join(storable(text).split())
    _check_length(line, limit)
    return line


def _check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        message = _("A field can have %(limit)s characters at most.") % {"limit": limit}
        raise Invalid("value_too_long", message)


def _advice(field_type: str) -> str:
    return {
        "email": _("This is not a valid e-mail. Write it like name@example.com."),
        "phone": _("This is not a valid phone. Include the area code, like (11) 98888-7777."),
        "cpf_cnpj": _("This is not a valid CPF or CNPJ. Check each digit with the customer."),
        "cep": _("This is not a valid CEP. It has 8 digits, like 01001-000."),
    }.get(field_type, _("Write this field as plain text."))
