"""What an operator consults without leaving a conversation: prices, documents and lookups."""

import json
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from agents import catalog
from agents.knowledge.search import find, recall
from agents.lookups.running import Outcome
from agents.pricing import price_text
from conversations.models import Session
from core.models import User
from core.text import storable
from handoff.actions.consulting import run_lookup
from handoff.guards import conversation_gone, operator_view
from handoff.inbox.formats import key_label
from handoff.registrations import in_words

ITEMS, PASSAGES = 5, 5
ARGUMENT = "argument."


@require_safe
@operator_view
def reference(request: HttpRequest, user: User) -> HttpResponse:
    query = storable(request.GET.get("q", "")).strip()
    items = [
        (row, price_text(row.price, row.pricing), [pair for pair in row.extras.items() if pair[1]])
        for row in catalog.search(query, ITEMS)
    ]
    found = find(query, internal=True, limit=PASSAGES, articles=True)
    passages = recall([one.reference for one in found], internal=True)  # whole, not excerpts
    context = {"query": query, "items": items, "passages": passages}
    return render(request, "inbox/reference_results.html", context)


@require_POST
@operator_view
def lookup(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    form = request.POST
    arguments = {name.removeprefix(ARGUMENT): form[name] for name in form if name != "code"}
    try:
        answer = run_lookup(session_id, user=user, code=form.get("code", ""), arguments=arguments)
    except Session.DoesNotExist:
        return conversation_gone()
    facts = list(_flattened(json.loads(answer.text))) if answer.outcome == Outcome.FOUND else []
    return render(request, "inbox/lookup_answer.html", {"outcome": answer.outcome, "facts": facts})


def _flattened(value: Any, label: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flattened(inner, f"{label} {key_label(key).replace('.', ' ')}".strip())
    elif isinstance(value, list) and any(isinstance(inner, dict | list) for inner in value):
        for number, inner in enumerate(value, 1):
            yield from _flattened(inner, f"{label} {number} ·".strip())
    else:
        yield label, in_words(value)


urlpatterns = [
    path("reference/", reference, name="reference"),
    path("<uuid:session_id>/lookup/", lookup, name="lookup"),
]
