from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from agents.models import Instructions
from agents.profile import current_profile
from agents.traces import VERDICTS
from backoffice.rehearsal import Rehearsal
from backoffice.studio import playground
from core.models import User
from core.reasons import HandoffReason
from handoff.inbox.access import supervisor_view


@require_POST
@supervisor_view
def say(request: HttpRequest, user: User) -> HttpResponse:
    published = request.POST.get("source") == "published"
    playground.say(request.session, request.POST.get("message", ""), published=published)
    return render(request, "studio/conversation.html", context_of(request))


@require_POST
@supervisor_view
def restart(request: HttpRequest, user: User) -> HttpResponse:
    playground.restart(request.session)
    return render(request, "studio/conversation.html", context_of(request))


def context_of(request: HttpRequest) -> dict[str, Any]:
    rehearsal = playground.resume(request.session, current_profile())
    turns = playground.turns_of(request.session)
    return {
        "rehearsal": rehearsal,
        "turns": [{**turn, "calls": list(map(_in_words, turn["calls"]))} for turn in turns],
        "collected": _collected(rehearsal),
        "reason": dict(HandoffReason.choices).get(rehearsal.handoff_reason),
        "message_limit": playground.MAX_MESSAGE,
    }


def _in_words(call: dict[str, Any]) -> dict[str, Any]:
    agent, verdict = Instructions.Agent(call["task"]), call["verdict"]
    return {**call, "agent": agent.label, "judgement": VERDICTS.get(verdict, verdict)}


def _collected(rehearsal: Rehearsal) -> list[tuple[str, object]]:
    facts, profile = rehearsal.facts, rehearsal.profile
    service = profile.service(facts.service)
    labels = {field.key: field.label for field in profile.fields}
    rows = [
        (_("Segment"), facts.segment),
        (_("Intent"), facts.intent),
        (_("Service"), service.name if service else facts.service),
        *((key.replace("_", " "), value) for key, value in facts.qualification_data.items()),
        *((labels.get(key, key), value) for key, value in facts.cadastral_data.items()),
    ]
    return [
        (label, ", ".join(value) if isinstance(value, list) else value)
        for label, value in rows
        if value != ""
    ]
