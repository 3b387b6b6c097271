import hashlib
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from core.models import Company, Role
from demo import cast, scenes, suggestions
from demo.simulators.whatsapp import phones
from demo.simulators.whatsapp.models import MAX_TEXT, Bubble, Phone
from handoff.guards import in_words


class MessageForm(forms.Form):
    text = forms.CharField(max_length=MAX_TEXT)


def stage(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A page with a customer's side next to the team's."""
    shared = {"roles": Role.choices, "model": settings.MODEL, "company": Company.current()}
    return render(request, template, shared | context)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return redirect("demo:phone", (Phone.objects.last() or cast.new_customer()).pk)


@require_safe
@never_cache
def phone_page(request: HttpRequest, wa_id: str) -> HttpResponse:
    context = _chat(get_object_or_404(Phone, pk=wa_id)) | {
        "customers": [(phone, scenes.current_session(phone)) for phone in Phone.objects.all()],
        "max_text": MAX_TEXT,
    }
    return stage(request, "demo/whatsapp.html", context)


@require_safe
@never_cache
def chat(request: HttpRequest, wa_id: str) -> HttpResponse:
    context = _chat(get_object_or_404(Phone, pk=wa_id))
    if request.GET.get("version") == context["version"]:
        return HttpResponse(status=204)
    return render(request, "demo/chat_update.html", context)


@require_POST
def send(request: HttpRequest, wa_id: str) -> HttpResponse:
    phone = get_object_or_404(Phone, pk=wa_id)
    form = MessageForm(request.POST)
    if not form.is_valid():
        return in_words(str(form.errors["text"][0]), 400)
    phones.write(phone, form.cleaned_data["text"])
    return HttpResponse(status=204)


@require_POST
def press(request: HttpRequest, wa_id: str, bubble_id: int, place: int) -> HttpResponse:
    offer = get_object_or_404(Bubble, phone=wa_id, pk=bubble_id, from_business=True)
    if place >= len(offer.options):
        raise Http404
    phones.press(offer.phone, offer, offer.options[place])
    return HttpResponse(status=204)


@require_POST
def new_customer(request: HttpRequest) -> HttpResponse:
    return redirect("demo:phone", cast.new_customer().pk)


@require_POST
def enter(request: HttpRequest) -> HttpResponse:
    role = request.POST.get("role")
    if role not in Role.values:
        return HttpResponseBadRequest(_("Choose one of the demo's roles."))
    login(request, cast.member(Role(role)))
    back = request.POST.get("back", "")
    return redirect(back if back.startswith(reverse("demo:home")) else "demo:home")


def _chat(phone: Phone) -> dict[str, Any]:
    phones.read_chat(phone)  # the chat is on the screen
    bubbles = list(phone.chat.select_related("quoted"))
    session = scenes.current_session(phone)
    with_the_bot = session is None or session.current_agent is not None
    awaiting_bot = with_the_bot and bool(bubbles) and not bubbles[-1].from_business
    lines = [] if awaiting_bot else suggestions.next_lines(session, phone)
    typing, state = phone.sees_typing, session and (session.pk, session.state)
    shown = ([(b.pk, b.status) for b in bubbles], lines, typing, state)
    return {
        "phone": phone,
        "bubbles": bubbles,
        "session": session,
        "suggestions": lines,
        "typing": typing,
        "company": Company.current(),
        "version": hashlib.sha256(repr(shown).encode()).hexdigest()[:16],
    }
