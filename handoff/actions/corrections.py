"""The owner of a conversation mends its registration."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from agents.profile import current_profile
from agents.validation import normalise
from conversations.customers import records
from conversations.models import Session
from core import audit, outbox
from core.errors import Conflict, Invalid
from core.models import User
from handoff import access
from handoff.actions.ownership import require_owner
from handoff.customers.values import checked_field
from handoff.registrations import best_known, shown


@transaction.atomic
def correct_field(
    session_id: UUID | str, *, user: User, key: str, value: str, last_seen_value: str | None = None
) -> Session:
    """Another spelling of the same value changes nothing, so the customer's confirmation stands."""
    field = next((field for field in current_profile().fields if field.key == key), None)
    if field is None:
        raise Invalid("unknown_field", _("The registration has no such field."))
    session = access.lock_session(session_id, user)
    require_owner(session, user)
    corrected = checked_field(field, value)
    if corrected == normalise(field.type, session.cadastral_data.get(key)):
        return session
    current = shown(field, best_known(session).get(key))
    if last_seen_value is not None and last_seen_value.split() != current.split():
        message = _(
            "Not saved: this field became “%(value)s” meanwhile. To replace that, open it again."
        )
        raise Conflict("field_changed", message % {"value": current})
    session.cadastral_data[key] = corrected
    for origin in ("cadastral_data", "prefilled"):
        session.field_sources.get(origin, {}).pop(key, None)
    session.field_sources.setdefault("corrected", {})[key] = user.pk
    session.save()
    records.remember(session.contact, {key: corrected}, current_profile())
    audit.record("FIELD_CORRECTED", actor=user, external_id=session.pk, key=key)
    outbox.emit("session.corrected", session_id=str(session.pk))
    return session
