"""A reply that the model drafts on request. It is only ever returned, never sent."""

import threading
import uuid

from django.utils.translation import gettext as _

from agents import engine, llm
from agents.profile import current_profile
from agents.traces import trace_of
from conversations import briefings
from conversations.models import Session
from core.errors import Conflict
from core.reasons import HandoffReason

MAX_SECONDS = 20
# Each call holds a web thread, and webhooks need the others.
AT_ONCE = 3

_slots = threading.BoundedSemaphore(AT_ONCE)


def why_unavailable() -> str:
    return "" if llm.is_configured() else _("Suggestions need a language model, and none is set.")


def suggest_reply(session_id: uuid.UUID | str) -> str:
    if reason := why_unavailable():
        raise Conflict("no_model", reason)
    session, profile = Session.objects.get(pk=session_id), current_profile()
    facts = briefings.facts_of(session)
    history = briefings.lines(briefings.recent_messages(session))
    timeout = min(profile.company.llm_timeout_seconds, MAX_SECONDS)

    if not _slots.acquire(blocking=False):
        raise Conflict("busy", _("Other suggestions are being written. Try again in a moment."))
    try:
        completion = engine.suggest(profile, facts, history, timeout=timeout)
    finally:
        _slots.release()

    # Read again: nothing is kept about a contact who was erased during the call.
    contact_id = Session.objects.values_list("contact_id", flat=True).get(pk=session_id)
    trace_of(completion, uuid.uuid4(), session_id, contact_id=contact_id).save()
    if completion.failure == HandoffReason.MODEL_TIMEOUT:
        raise Conflict("no_suggestion", _("The model took too long. Try again."))
    if not completion.output:
        raise Conflict("no_suggestion", _("The model gave no usable suggestion. Try again."))
    return completion.output
