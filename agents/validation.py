"""Registration values: what counts as valid, and how each is stored and shown."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping

import phonenumbers
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from validate_docbr import CNPJ, CPF

from agents.profile import Field
from core.text import digits, storable

PROBLEMS = {  # as the customer reads them, by field type
    "email": "Esse e-mail não parece válido.",
    "phone": "Esse telefone não parece válido: preciso dele com DDD.",
    "cpf_cnpj": "Esse CPF ou CNPJ não parece válido.",
    "cep": "Esse CEP não parece válido: são 8 dígitos.",
}

_MASK = re.compile(r"[\s./()-]")
_TYPED_AS = {"Cf": "", "Zs": " ", "Pd": "-"}  # by Unicode category: invisible marks, spaces, dashes
# Mobile numbers start with 6 to 9, landlines with 2 to 5.
_MOBILE_WITHOUT_NINTH_DIGIT = re.compile(r"[1-9]{2}[6-9][0-9]{7}")
# How Brazilians write a bare value, by field type and length.
_LAYOUTS = {
    ("cep", 8): "#####-###",
    ("cpf_cnpj", 11): "###.###.###-##",
    ("cpf_cnpj", 14): "##.###.###/####-##",
}


def as_text(field_type: str, value: object) -> str:
    """A JSON scalar as the string to store, valid or not. Anything else is empty."""
    if isinstance(value, str):
        return storable(value).strip()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return ""
    if isinstance(value, float) and not value.is_integer():
        return str(value) if math.isfinite(value) else ""
    return _with_leading_zeros(field_type, str(int(value)))


def as_typed(text: str) -> str:
    """What was pasted from a contact card or a document, as a keyboard would give it."""
    return "".join(_TYPED_AS.get(unicodedata.category(c), c) for c in text.replace("\u2212", "-"))


def normalise(field_type: str, value: object) -> str | None:
    """The value in its stored spelling, or None if it is missing or invalid."""
    text = as_text(field_type, value)
    check = _CHECKS.get(field_type)
    return (check(as_typed(text)) if check else text) or None


def invalid_fields(fields: Iterable[Field], data: Mapping[str, object]) -> list[Field]:
    """The fields that `data` has wrong, or needs and lacks, in the company's order."""
    due = (field for field in fields if field.required or data.get(field.key))
    return [field for field in due if normalise(field.type, data.get(field.key)) is None]


def masked(field_type: str, text: str) -> str:
    """A valid, bare value as people write it. Anything else stays as it was typed."""
    bare = normalise(field_type, text)
    if bare is None or not text.removeprefix("+").isalnum():
        return text
    if field_type == "phone":
        number, styles = phonenumbers.parse(bare), phonenumbers.PhoneNumberFormat
        style = styles.NATIONAL if number.country_code == 55 else styles.INTERNATIONAL
        return phonenumbers.format_number(number, style)
    layout = _LAYOUTS.get((field_type, len(bare)))
    return layout.replace("#", "{}").format(*bare) if layout else text


def _with_leading_zeros(field_type: str, number: str) -> str:
    if field_type == "cep" and len(number) == 7:  # no CEP starts with two zeros
        return number.zfill(8)
    if field_type == "cpf_cnpj":
        return _document(number.zfill(11)) or _document(number.zfill(14)) or number
    return number


def _email(text: str) -> str | None:
    address = re.sub(r"\s*@\s*", "@", text).lower()
    try:
        validate_email(address)
    except ValidationError:
        return None
    return address if "." in address.rpartition("@")[2] else None


def _phone(text: str) -> str | None:
    bare = _MASK.sub("", text)
    if not re.fullmatch(r"\+?[0-9]{8,17}", bare):
        return None
    # Without a plus sign, a Brazilian reading comes before a foreign one.
    for spelling in (bare, "+" + digits(bare).lstrip("0")):
        try:
            number = phonenumbers.parse(spelling, "BR")
        except phonenumbers.NumberParseException:
            continue
        national = str(number.national_number)
        if number.country_code == 55 and _MOBILE_WITHOUT_NINTH_DIGIT.fullmatch(national):
            number = phonenumbers.parse(f"+55{national[:2]}9{national[2:]}")
        elif number.country_code == 52 and len(national) == 11 and national.startswith("1"):
            number = phonenumbers.parse(f"+52{national[1:]}")  # WhatsApp keeps Mexico's former 1
        if phonenumbers.is_valid_number(number):
            return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    return None


def _document(text: str) -> str | None:
    bare = _MASK.sub("", text).upper()
    if len(set(bare)) == 1:  # repeated digits pass the arithmetic
        return None
    if re.fullmatch(r"[0-9]{11}", bare):
        return bare if CPF().validate(bare) else None
    return bare if re.fullmatch(r"[0-9A-Z]{12}[0-9]{2}", bare) and CNPJ().validate(bare) else None


def _cep(text: str) -> str | None:
    bare = _MASK.sub("", text)
    return bare if re.fullmatch(r"[0-9]{8}", bare) else None


_CHECKS: dict[str, Callable[[str], str | None]] = {
    "email": _email,
    "phone": _phone,
    "cpf_cnpj": _document,
    "cep": _cep,
}
