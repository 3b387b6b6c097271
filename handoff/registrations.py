"""A conversation's registration, completed by the customer's record."""

import json
from typing import Any

from django.utils.translation import gettext as _

from agents.profile import Field
from agents.validation import masked
from conversations.models import Session

Registration = dict[str, Any]


def earlier_values(session: Session) -> Registration:
    """From the customer's record, for the fields that this conversation has no value for."""
    own = _given(session.cadastral_data)
    return {key: value for key, value in session.contact.known_fields.items() if key not in own}


def best_known(session: Session) -> Registration:
    return session.contact.known_fields | _given(session.cadastral_data)


def adopt_earlier(session: Session) -> None:
    """Make them the conversation's own, marked with where they came from. The caller saves."""
    for key, value in earlier_values(session).items():
        session.cadastral_data[key] = value
        session.field_sources.setdefault("prefilled", {})[key] = "earlier"


def shown(field: Field, value: object) -> str:
    return masked(field.type, in_words(value))


def in_words(value: object) -> str:
    """A model may give any JSON value."""
    if isinstance(value, list):
        return ", ".join(map(in_words, value))
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def _given(registration: Registration) -> Registration:
    return {key: value for key, value in registration.items() if value not in (None, "")}
