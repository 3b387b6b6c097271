"""How the fields of an agent's reply enter a session's facts. Null or empty never erases."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from agents.briefing import Facts
from agents.codes import RESERVED_KEYS
from agents.parser import contains_json
from agents.profile import Profile
from agents.validation import as_text, invalid_fields
from conversations.models.contacts import NAME_KEY
from core.payloads import dict_at, text_at
from core.text import fold

MAX_VALUE = 2000
MAX_PARAMETERS = 50
GAP_KEY = "sem_resposta"
# Not reserved: a company may have a parameter so named, which goes under `qualification_data`.
_ACTION_KEYS = frozenset(
    {
        "items",
        "adjustments",
        "search",
        "arguments",
        "options",
        "department",
        "resolved",
        "opt_out",
        GAP_KEY,
    }
)
# What models write for a value that they do not have. A customer may mean one, though.
_PLACEHOLDER = re.compile(
    r"n/[ad]|nulo|vazio|pendente|unknown|desconhecid[oa]|[-—?.]+|\(o que o cliente disse\)"
    r"|nao[ _](?:informad|fornecid|especificad)[oa]"
)


def phrase(value: object) -> str:
    """A short text. Stored values are read back to the customer, so JSON is not one."""
    text = text_at(value).strip()[:MAX_VALUE]
    return "" if contains_json(text) else text


def without_placeholders(fields: Mapping[str, Any], said: str) -> dict[str, Any]:
    """Without the likes of "não informado" among the data, unless the customer wrote it."""

    def is_placeholder(value: object) -> bool:
        word = fold(value) if isinstance(value, str) else ""
        if not _PLACEHOLDER.fullmatch(word):
            return False
        return not re.search(rf"(?<!\w){re.escape(word)}(?!\w)", fold(said))

    def inside(value: object) -> object:
        if isinstance(value, list):
            return [inside(entry) for entry in value]
        return without_placeholders(value, said) if isinstance(value, dict) else value

    return {
        key: inside(value)
        for key, value in fields.items()
        if key == "segment" or not is_placeholder(value)
    }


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


def parameters(fields: Mapping[str, Any]) -> dict[str, object]:
    """Flat keys, then those under `qualification_data`, which win."""
    flat = {
        key: value
        for key, value in fields.items()
        if key not in _ACTION_KEYS or (key in ("items", "options") and isinstance(value, str))
    }
    return {
        key: value
        for key, given in _flat_then_nested(flat, "qualification_data")
        if (value := _parameter_value(given)) is not None
        and key not in RESERVED_KEYS
        and phrase(key)
    }


def merged(known: Mapping[str, object], given: Mapping[str, object]) -> dict[str, object]:
    return dict(list({**known, **given}.items())[:MAX_PARAMETERS])


def named_service(fields: Mapping[str, Any]) -> object:
    """As for any other key, the nested one wins."""
    return dict_at(fields, "qualification_data").get("servico") or fields.get("servico")


def registration(facts: Facts, fields: Mapping[str, Any], profile: Profile) -> Facts:
    """An invalid optional value is left out: nothing could erase it, and it would block the yes."""
    given = given_fields(fields, profile)
    refused = [f.key for f in invalid_fields(profile.fields, given) if not f.required]
    kept = {key: value for key, value in given.items() if key not in refused}
    return replace(facts, cadastral_data={**facts.cadastral_data, **kept})


def given_fields(fields: Mapping[str, Any], profile: Profile) -> dict[str, str]:
    types = {field.key: field.type for field in profile.fields}
    return {
        key: value
        for key, given in _flat_then_nested(fields, "cadastral_data")
        if key in types and (value := phrase(as_text(types[key], given)))
    }


def prefilled(facts: Facts, profile: Profile, phone: str, earlier: Mapping[str, str]) -> Facts:
    """What is known before Coleta asks: the WhatsApp number and the contact's fields."""
    phone_key = next((field.key for field in profile.fields if field.type == "phone"), None)
    known = {phone_key: f"+{phone}"} if phone_key and phone else {}
    # An import may have brought a bad optional value, which would block the yes.
    refused = [field for field in invalid_fields(profile.fields, earlier) if not field.required]
    reusable = (f for f in profile.fields if not f.per_request and f not in refused)
    known |= {field.key: earlier[field.key] for field in reusable if earlier.get(field.key)}
    return replace(facts, cadastral_data={**known, **facts.cadastral_data})


def for_new_subject(facts: Facts) -> Facts:
    """Only the customer's name survives a change of subject."""
    name = facts.cadastral_data.get(NAME_KEY)
    return Facts(cadastral_data={NAME_KEY: name} if name else {})


def new_values(before: Facts, after: Facts) -> list[str]:
    known = _values(before)
    return [str(value) for key, value in _values(after) if (key, value) not in known]


def _values(facts: Facts) -> list[tuple[str, object]]:
    others = (item["qualification_data"] for item in facts.all_items[1:])
    groups = (facts.qualification_data, *others, facts.cadastral_data)
    return [pair for group in groups for pair in group.items()]


def _flat_then_nested(fields: Mapping[str, Any], nest: str) -> list[tuple[str, Any]]:
    return [*fields.items(), *dict_at(fields.get(nest)).items()]


def _parameter_value(given: object) -> object:
    if isinstance(given, bool) or (isinstance(given, int | float) and abs(given) < 1e15):
        return given
    if isinstance(given, list):
        return [item for item in map(phrase, given[:MAX_PARAMETERS]) if item] or None
    return phrase(given) or None
