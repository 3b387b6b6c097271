"""A supervisor's trial conversation. It lives in their login session, and leaves only traces."""

import time
import uuid
from dataclasses import asdict
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.utils import timezone
from django.utils.translation import gettext as _

from agents import engine
from agents.briefing import Briefing, Completion, Facts, Line
from agents.instructions import draft_profile
from agents.llm.traces import trace_of
from agents.models import Trace
from agents.profile import Profile, current_profile
from agents.prompts.markup import clip
from backoffice.rehearsal import Rehearsal
from conversations.bot.agent_loop import Ask, Call
from conversations.states import State
from core.errors import Conflict, Invalid
from core.reasons import HandoffReason
from core.text import storable
from core.work.seats import Seats

SUBJECT = "playground"
SESSION_KEY = "playground"
PHONE = "5511900000000"
MAX_MESSAGE = 2000
MAX_TURNS = 40
MAX_OUTPUT = 3000
TURN_SECONDS = 90

# A turn holds a web thread while the model thinks, and webhooks need those threads.
seats = Seats(2)


def turns_of(session: SessionBase) -> list[dict[str, Any]]:
    return list(session.get(SESSION_KEY, {}).get("turns", []))


def resume(session: SessionBase, profile: Profile) -> Rehearsal:
    if not (kept := session.get(SESSION_KEY)):
        return Rehearsal(profile, phone=PHONE)
    return Rehearsal(
        profile,
        phone=PHONE,
        state=State(kept["state"]),
        facts=Facts(**kept["facts"]),
        history=tuple(Line(**line) for line in kept["history"]),
        handoff_reason=kept["handoff_reason"],
        confirmed=kept["confirmed"],
    )


def restart(session: SessionBase) -> None:
    session.pop(SESSION_KEY, None)


def say(session: SessionBase, text: str, *, published: bool) -> None:
    text, turns = "\n".join(storable(text).splitlines()).strip(), turns_of(session)
    if not 0 < len(text) <= MAX_MESSAGE:
        problem = _("Write a message of up to %(limit)d characters.")
        raise Invalid("bad_message", problem % {"limit": MAX_MESSAGE})
    if len(turns) >= MAX_TURNS:
        raise Conflict("too_long", _("This trial is too long. Restart it."))
    rehearsal = resume(session, current_profile() if published else draft_profile())
    with seats.take(_("The playground is busy. Try again in a moment.")):
        calls = rehearsal.say(text, timezone.now(), _ask_within(TURN_SECONDS)).calls
    _keep_traces(calls)
    turn = {
        "text": text,
        "reply": rehearsal.reply,
        "published": published,
        "calls": [_shown(call) for call in calls],
    }
    session[SESSION_KEY] = {
        "state": rehearsal.state,
        "facts": asdict(rehearsal.facts),
        "history": [asdict(line) for line in rehearsal.history],
        "handoff_reason": rehearsal.handoff_reason,
        "confirmed": rehearsal.confirmed,
        "turns": [*turns, turn],
    }


def _ask_within(seconds: float) -> Ask:
    """A turn may chain several calls; none starts after the deadline."""
    deadline = time.monotonic() + seconds

    def ask(briefing: Briefing) -> Completion:
        if time.monotonic() > deadline:
            return Completion(briefing.agent.value, "", failure=HandoffReason.MODEL_TIMEOUT.value)
        return engine.ask(briefing)

    return ask


def _shown(call: Call) -> dict[str, Any]:
    return {
        "task": call.completion.task,
        "version": call.completion.prompt_version,
        "output": clip(call.completion.output, MAX_OUTPUT),
        "milliseconds": call.completion.milliseconds,
        "code": call.code,
        "verdict": call.verdict,
        "detail": call.detail,
        "passages": [passage.citation for passage in call.passages],
        "searches": [asdict(search) for search in call.searches],
        "lookups": [asdict(lookup) for lookup in call.lookups],
    }


def _keep_traces(calls: list[Call]) -> None:
    turn = uuid.uuid4()
    Trace.objects.bulk_create(
        trace_of(
            call.completion,
            turn,
            SUBJECT,
            knowledge=call.knowledge,
            code=call.code,
            verdict=call.verdict,
            detail=call.detail or call.completion.detail,
        )
        for call in calls
    )
