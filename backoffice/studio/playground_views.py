from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from agents.llm.traces import VERDICTS
from agents.models import Instructions
from agents.prices import wording
from agents.prices.quotes import Quote
from agents.pricing import reais
from agents.profile import current_profile
from agents.retrieval import with_items
from backoffice.rehearsal import Rehearsal
from backoffice.studio import playground
from conversations import replies
from core.models import User
from core.reasons import HandoffReason
from handoff.explanations.decisions import decisions_in
from handoff.explanations.findings import findings_of
from handoff.guards import supervisor_view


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
    findings = findings_of(*(call.get(key, []) for key in ("passages", "searches", "lookups")))
    return {
        **call,
        "agent": agent.label,
        "judgement": VERDICTS.get(verdict, verdict),
        "findings": findings,
        "decisions": decisions_in(call["output"], current_profile()),
    }


def _quote_rows(quote: Quote) -> Iterator[tuple[str, str]]:
    for line in quote.lines:
        yield wording.line_label(line), wording.line_amount(line)
    for adjustment in quote.adjustments:
        yield wording.adjustment_label(adjustment), wording.adjustment_amount(adjustment)
    if quote.total is not None:
        yield _("Total"), reais(quote.total)


def _collected(rehearsal: Rehearsal) -> list[tuple[str, object]]:
    facts = rehearsal.facts
    profile = with_items(rehearsal.profile, facts)
    service = profile.service(facts.service)
    labels = {field.key: field.label for field in profile.fields}
    rows = [
        (_("Segment"), facts.segment),
        (_("Intent"), facts.intent),
        (profile.company.item_label, service.name if service else facts.service),
        *replies.request_details(facts, profile),
        *(_quote_rows(Quote.from_json(facts.quote)) if facts.quote else ()),
        *((labels.get(key, key), value) for key, value in facts.cadastral_data.items()),
    ]
    return [
        (label, ", ".join(value) if isinstance(value, list) else value)
        for label, value in rows
        if value != ""
    ]
