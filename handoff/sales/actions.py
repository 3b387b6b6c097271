"""What an operator does about a lead's registration."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from agents.profile import current_profile
from agents.validation import invalid_fields
from conversations.customers import records
from conversations.models import Session
from core import audit
from core.errors import Conflict, Invalid
from core.models import User
from handoff import access
from handoff.actions.ownership import require_owner
from handoff.models import LeadValidation, SalesRecord
from handoff.registrations import adopt_earlier
from handoff.sales import queueing
from handoff.sales.leads import is_registered


@transaction.atomic
def validate_and_register(session_id: UUID | str, *, user: User) -> Session:
    """For a lead that the bot did not finish. `confirmed_at` stays empty."""
    session = access.lock_session(session_id, user)
    require_owner(session, user)
    if is_registered(session):
        raise Conflict("already_registered", _("This lead is already registered."))
    adopt_earlier(session)  # the card shows those values too
    if invalid := invalid_fields(current_profile().fields, session.cadastral_data):
        labels = ", ".join(field.label for field in invalid)
        message = _("Fill in or correct these fields first: %(fields)s.") % {"fields": labels}
        raise Invalid("invalid_fields", message)
    LeadValidation.objects.create(session=session, user=user)
    session.save()
    records.remember(session.contact, session.cadastral_data, current_profile())
    audit.record("LEAD_VALIDATED", actor=user, external_id=session.pk)
    queueing.after_new_data(str(session.pk))
    return session


@transaction.atomic
def retry(session_id: UUID | str, *, user: User, target: str) -> Session:
    """Anyone may, in any state: it sends nothing that was not already meant to go."""
    session = access.lock_session(session_id, user)
    failed = session.sales_records.filter(target=target, status=SalesRecord.Status.FAILED)
    if not (record := failed.first()):
        raise Conflict("not_failed", _("Only a registration that failed can be sent again."))
    queueing.queue(record)
    session.save(update_fields=["updated_at"])
    audit.record("REGISTRATION_RETRIED", actor=user, external_id=session.pk, target=target)
    return session
