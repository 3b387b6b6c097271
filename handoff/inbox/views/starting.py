"""Messages that the company starts: a new conversation, and announcements that did not arrive."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from conversations import addresses
from conversations.announcements import reading
from conversations.customers import phones
from conversations.models import Contact, Number, Session
from core.errors import Invalid, Refusal
from core.models import User
from core.text import storable
from handoff.actions import starting
from handoff.actions.undelivered import dismiss
from handoff.customers.finding import customers
from handoff.guards import operator_view, supervisor_view
from handoff.search.terms import MAX_LENGTH

MATCHES = 8
LISTED = 200


@require_http_methods(["GET", "POST"])
@operator_view
def new(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "GET":
        return _page(request, user, request.GET.dict())
    asked = request.POST.dict()
    try:
        session = _start(asked, user)
    except Refusal as refusal:
        return _page(request, user, asked, refusal)
    if session.operator and session.operator != user:
        text = _("This conversation is already with %(name)s.") % {"name": session.operator}
        messages.info(request, text)
    elif not session.operator:
        messages.info(request, _("This contact already has an open conversation."))
    return redirect(session)


def _start(asked: dict[str, Any], user: User) -> Session:
    instance = storable(asked.get("instance", ""))
    if "contact" not in asked:
        phone, name = asked.get("q", ""), asked.get("name", "")
        return starting.start_with_phone(phone, name=name, instance=instance, user=user)
    try:
        return starting.start_with_customer(int(asked["contact"]), instance=instance, user=user)
    except (ValueError, Contact.DoesNotExist):
        raise Invalid("unknown_contact", _("This customer no longer exists.")) from None


def _page(
    request: HttpRequest, user: User, asked: dict[str, Any], refusal: Refusal | None = None
) -> HttpResponse:
    query = storable(asked.get("q", "")).strip()[:MAX_LENGTH]
    found = list(customers(user, query).order_by("name", "pk")[: MATCHES + 1]) if query else []
    context = {
        "section": "inbox",
        "query": query,
        "asked": asked,
        "refusal": refusal,
        "numbers": Number.objects.filter(active=True).select_related("department"),
        "matches": found[:MATCHES],
        "has_more": len(found) > MATCHES,
        "new_phone": _unlisted_phone(query, found),
    }
    template = "starting/matches.html" if "HX-Request" in request.headers else "starting/new.html"
    return render(request, template, context, status=refusal.status if refusal else 200)


def _unlisted_phone(query: str, found: list[Contact]) -> str:
    try:
        phone = phones.read_phone(query)
    except Invalid:
        return ""
    listed = {addresses.matching_key(contact.phone) for contact in found}
    return "" if addresses.matching_key(phone) in listed else phone


@require_http_methods(["GET", "POST"])
@supervisor_view
def undelivered(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        seen = request.POST.getlist("message")
        dismiss([int(pk) for pk in seen if pk.isdecimal() and len(pk) < 19], user=user)
        return redirect("inbox:undelivered")
    waiting = reading.undelivered()
    context = {
        "section": "inbox",
        "total": waiting.count(),
        "rows": waiting.select_related("contact", "number").order_by("-pk")[:LISTED],
    }
    return render(request, "starting/undelivered.html", context)


urlpatterns = [
    path("new/", new, name="new"),
    path("undelivered/", undelivered, name="undelivered"),
]
