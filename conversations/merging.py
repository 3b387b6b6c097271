"""How the fields of an agent's reply enter a session's facts. Null or empty never erases."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from agents.briefing import Facts
from agents.codes import RESERVED_KEYS
from agents.parser import contains_json
from agents.profile import Profile
from agents.validation import as_text
from core.payloads import dict_at, text_at
from core.text import fold

MAX_VALUE = 2000
MAX_PARAMETERS = 50
NAME_KEY = "nome"


def phrase(value: object) -> str:
    """A short text. Stored values are read back to the customer, so JSON is not one."""
    text = text_at(value).strip()[:MAX_VALUE]
    return "" if contains_json(text) else text


def choice(value: object, options: Iterable[str]) -> str:
    wanted = fold(phrase(value))
    return next((option for option in options if fold(option) == wanted), "")


def classification(facts: Facts, fields: Mapping[str, Any], profile: Profile) -> Facts:
    return replace(
        facts,
        segment=choice(fields.get("segment"), profile.company.segments) or facts.segment,
        intent=choice(fields.get("intent"), profile.company.intents) or facts.intent,
        empresa_detectada=phrase(fields.get("empresa_detectada")) or facts.empresa_detectada,
    )


def qualification(facts: Facts, fields: Mapping[str, Any], profile: Profile) -> Facts:
    data = dict(facts.qualification_data)
    for key, given in _flat_then_nested(fields, "qualification_data"):
        value = _parameter_value(given)
        has_room = key in data or len(data) < MAX_PARAMETERS
        if value is not None and key not in RESERVED_KEYS and phrase(key) and has_room:
            data[key] = value
    service = profile.service(named_service(fields))
    return replace(
        facts, qualification_data=data, service=service.code if service else facts.service
    )


def named_service(fields: Mapping[str, Any]) -> object:
    """As for any other key, the nested one wins."""
    return dict_at(fields, "qualification_data").get("servico") or fields.get("servico")


def registration(facts: Facts, fields: Mapping[str, Any], profile: Profile) -> Facts:
    types = {field.key: field.type for field in profile.fields}
    data = dict(facts.cadastral_data)
    for key, given in _flat_then_nested(fields, "cadastral_data"):
        if key in types and (value := phrase(as_text(types[key], given))):
            data[key] = value
    return replace(facts, cadastral_data=data)


def prefilled(facts: Facts, profile: Profile, phone: str, earlier: Mapping[str, str]) -> Facts:
    """What is known before Coleta asks: the WhatsApp number and an earlier registration."""
    phone_key = next((field.key for field in profile.fields if field.type == "phone"), None)
    known = {phone_key: f"+{phone}"} if phone_key and phone else {}
    known |= {
        f.key: earlier[f.key] for f in profile.fields if f.key in earlier and not f.per_request
    }
    return replace(facts, cadastral_data={**known, **facts.cadastral_data})


def for_new_subject(facts: Facts) -> Facts:
    """Only the customer's name survives a change of subject."""
    name = facts.cadastral_data.get(NAME_KEY)
    return Facts(cadastral_data={NAME_KEY: name} if name else {})


def new_values(before: Facts, after: Facts) -> list[str]:
    groups: list[tuple[Mapping[str, object], Mapping[str, object]]] = [
        (before.qualification_data, after.qualification_data),
        (before.cadastral_data, after.cadastral_data),
    ]
    return [str(value) for old, new in groups for k, value in new.items() if old.get(k) != value]


def _flat_then_nested(fields: Mapping[str, Any], nest: str) -> list[tuple[str, Any]]:
    return [*fields.items(), *dict_at(fields.get(nest)).items()]


def _parameter_value(given: object) -> object:
    if isinstance(given, bool) or (isinstance(given, int | float) and abs(given) < 1e15):
        return given
    if isinstance(given, list):
        return [item for item in map(phrase, given[:MAX_PARAMETERS]) if item] or None
    return phrase(given) or None
