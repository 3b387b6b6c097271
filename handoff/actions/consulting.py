"""An operator asks one of the company's systems about a conversation's contact."""

import threading
from collections.abc import Mapping
from uuid import UUID

from django.utils.translation import gettext as _

from agents.briefing import Consultation
from agents.lookups.running import consult
from agents.profile import current_profile
from conversations.sessions.selectors import current_phone
from core import audit
from core.errors import Conflict, Invalid
from core.models import User
from handoff import access

# A web thread waits for the answer, so a slow system may have only these few of them.
_seats = threading.BoundedSemaphore(2)
SEAT_SECONDS = 0.25


def run_lookup(
    session_id: UUID | str, *, user: User, code: str, arguments: Mapping[str, object]
) -> Consultation:
    """It shows what an agent would see: another person's record looks like a missing one."""
    session = access.sessions(user).select_related("contact").get(pk=session_id)
    lookup = next((lookup for lookup in current_profile().lookups if lookup.code == code), None)
    if lookup is None:
        raise Invalid("unknown_lookup", _("There is no such lookup."))
    if not _seats.acquire(timeout=SEAT_SECONDS):
        message = _("Other lookups are still waiting for an answer. Try again in a few seconds.")
        raise Conflict("lookups_busy", message)
    try:
        audit.record("LOOKUP_RUN", actor=user, external_id=session.pk, code=code)
        phone, external_id = current_phone(session), session.contact.external_id
        return consult(lookup, arguments, phone=phone, external_id=external_id)
    finally:
        _seats.release()
