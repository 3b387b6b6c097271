"""A reply that the model drafts on request. It is only ever returned, never sent."""

import uuid
from typing import NamedTuple

from django.utils.translation import gettext as _

from agents import engine, retrieval
from agents.llm import chat
from agents.llm.traces import trace_of
from agents.prices.sources import unsourced_prices
from agents.profile import current_profile
from conversations import briefings
from conversations.models import Session
from core.errors import Conflict
from core.models import User
from core.reasons import HandoffReason
from core.work.seats import Seats
from handoff import access

MAX_SECONDS = 20
# Each call holds a web thread, and webhooks need the others.
AT_ONCE = 3

_seats = Seats(AT_ONCE)


class Suggestion(NamedTuple):
    text: str
    warning: str


def why_unavailable() -> str:
    return "" if chat.is_configured() else _("Suggestions need a language model, and none is set.")


def suggest_reply(session_id: uuid.UUID | str, user: User) -> Suggestion:
    if reason := why_unavailable():
        raise Conflict("no_model", reason)
    session, profile = access.sessions(user).get(pk=session_id), current_profile()
    facts = briefings.facts_of(session)
    history = briefings.lines(briefings.recent_messages(session))
    timeout = min(profile.company.llm_timeout_seconds, MAX_SECONDS)

    with _seats.take(_("Other suggestions are being written. Try again in a moment.")):
        profile, found = retrieval.for_suggestion(profile, facts, history)
        completion = engine.suggest(profile, facts, history, found, timeout=timeout)

    # Read again: nothing is kept about a contact who was erased during the call.
    contact_id = Session.objects.values_list("contact_id", flat=True).get(pk=session_id)
    cited = [passage.citation for passage in found]
    trace_of(completion, uuid.uuid4(), session_id, contact_id=contact_id, passages=cited).save()
    if completion.over_budget:
        raise Conflict("no_suggestion", _("Today's token budget is spent."))
    if completion.failure == HandoffReason.MODEL_TIMEOUT:
        raise Conflict("no_suggestion", _("The model took too long. Try again."))
    if not completion.output:
        raise Conflict("no_suggestion", _("The model gave no usable suggestion. Try again."))
    profile = retrieval.with_named(profile, [], completion.output)
    read = [f"{passage.title}\n{passage.text}" for passage in found]
    prices = unsourced_prices(completion.output, profile, facts, history, texts=read)
    warning = _("Check this price, which is not in the company's data: %(prices)s")
    return Suggestion(completion.output, warning % {"prices": prices} if prices else "")
