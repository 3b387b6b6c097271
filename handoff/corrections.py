"""The owner of a conversation mends its registration."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from agents.parser import contains_json
from agents.profile import Field, current_profile
from agents.validation import as_text, normalise
from conversations.contacts import lock_session
from conversations.merging import MAX_VALUE
from conversations.models import Session
from core import audit, outbox
from core.errors import Invalid
from core.models import User
from handoff.actions import require_owner


@transaction.atomic
def correct_field(session_id: UUID | str, *, user: User, key: str, value: str) -> Session:
    """Another spelling of the same value changes nothing, so the customer's confirmation stands."""
    field = next((field for field in current_profile().fields if field.key == key), None)
    if field is None:
        raise Invalid("unknown_field", _("The registration has no such field."))
    session = lock_session(session_id)
    require_owner(session, user)
    corrected = _checked(field, value)
    if corrected == normalise(field.type, session.cadastral_data.get(key)):
        return session
    session.cadastral_data[key] = corrected
    for origin in ("cadastral_data", "prefilled"):
        session.field_sources.get(origin, {}).pop(key, None)
    session.field_sources.setdefault("corrected", {})[key] = user.pk
    session.save()
    audit.record("FIELD_CORRECTED", actor=user, external_id=session.pk, key=key)
    outbox.emit("session.corrected", session_id=str(session.pk))
    return session


def _checked(field: Field, value: str) -> str:
    text = as_text(field.type, value)
    if not text:
        raise Invalid("empty_value", _("Write the correct value first."))
    if len(text) > MAX_VALUE:
        message = _("A field can have %(limit)s characters at most.") % {"limit": MAX_VALUE}
        raise Invalid("value_too_long", message)
    # A registration is read back to a returning customer, who must never be sent JSON.
    if contains_json(text) or (corrected := normalise(field.type, text)) is None:
        raise Invalid("invalid_value", _advice(field.type))
    return corrected


def _advice(field_type: str) -> str:
    return {
        "email": _("This is not a valid e-mail. Write it like name@example.com."),
        "phone": _("This is not a valid phone. Include the area code, like (11) 98888-7777."),
        "cpf_cnpj": _("This is not a valid CPF or CNPJ. Check each digit with the customer."),
        "cep": _("This is not a valid CEP. It has 8 digits, like 01001-000."),
    }.get(field_type, _("Write this field as plain text."))
