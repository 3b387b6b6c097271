"""What the bot learned, laid out for the person who takes over."""

import json
import re
from dataclasses import dataclass

from agents.profile import Field, Profile
from agents.validation import invalid_fields
from conversations.models import Session
from handoff.inbox.formats import phone

# How Brazilians write the bare values that are stored, by field type and length.
MASKS = {
    ("cep", 8): "#####-###",
    ("cpf_cnpj", 11): "###.###.###-##",
    ("cpf_cnpj", 14): "##.###.###/####-##",
}


@dataclass(frozen=True)
class Fact:
    label: str
    value: str
    check: str = ""  # "valid", "invalid" or "missing"


@dataclass(frozen=True)
class Card:
    service: str
    parameters: list[Fact]
    registration: list[Fact]

    @property
    def valid_count(self) -> int:
        return sum(fact.check == "valid" for fact in self.registration)


def card_of(session: Session, profile: Profile) -> Card:
    service = profile.service(session.service)
    parameters = [
        Fact(key.replace("_", " "), _text(value))
        for key, value in session.qualification_data.items()
    ]
    data = session.cadastral_data
    wrong = invalid_fields(profile.fields, data)
    registration = [_checked(f, _text(data.get(f.key)), f not in wrong) for f in profile.fields]
    return Card(service.name if service else session.service, parameters, registration)


def _checked(field: Field, value: str, valid: bool) -> Fact:
    if not valid:
        return Fact(field.label, value, "invalid" if value else "missing")
    if field.type == "phone" and value.startswith("+"):
        value = phone(value)
    elif value.isalnum() and (mask := MASKS.get((field.type, len(value)))):
        characters = iter(value)
        value = re.sub("#", lambda slot: next(characters), mask)
    return Fact(field.label, value, "valid")


def _text(value: object) -> str:
    """A model may give any JSON value."""
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)
