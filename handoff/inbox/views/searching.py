"""Search: a page of its own, and the results alone for the box above the list."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_safe

from core.models import User
from core.text import storable
from handoff.guards import operator_view
from handoff.search.results import search
from handoff.search.terms import MAX_LENGTH


@require_safe
@operator_view
def page(request: HttpRequest, user: User) -> HttpResponse:
    query = storable(request.GET.get("q", "")).strip()[:MAX_LENGTH]
    context = {
        "section": "inbox",
        "now": timezone.now(),
        "query": query,
        "found": search(query, user),
    }
    template = "search/results.html" if "HX-Request" in request.headers else "search/page.html"
    return render(request, template, context)


urlpatterns = [path("search/", page, name="search")]
