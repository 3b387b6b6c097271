"""The card's quote: its editor, and sending it."""

from dataclasses import replace
from uuid import UUID, uuid4

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from agents import catalog
from agents.prices.quotes import Quote
from agents.profile import current_profile, service_of
from conversations.models import Session
from core.errors import Invalid
from core.models import User
from core.text import storable
from handoff import access
from handoff.actions import quoting
from handoff.actions.ownership import require_owner
from handoff.guards import operator_view
from handoff.inbox.forms import cleaned
from handoff.inbox.quote_form import change_in, editor_of, new_row
from handoff.inbox.views.commands import command
from handoff.quoting import documents, pdf, stored
from handoff.quoting.drafting import Change, draft

MATCHES = 8


class SendForm(forms.Form):
    version = forms.CharField()
    idempotency_key = forms.UUIDField()
    format = forms.ChoiceField(choices=[("text", "text"), ("pdf", "pdf")])


@require_safe
@operator_view
def editor(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    session = _session(session_id, user)
    require_owner(session, user)
    context = editor_of(session, current_profile()) | {"session": session}
    return render(request, "inbox/quote/editor.html", context)


@require_safe
@operator_view
def items(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    _session(session_id, user)
    query = storable(request.GET.get("q", "")).strip()
    rows = [new_row(service_of(found, ())) for found in catalog.search(query, MATCHES)]
    return render(request, "inbox/quote/matches.html", {"rows": rows, "query": query})


@require_POST
@operator_view
def sums(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    """What saving would store. A half-typed form is no failure, so it is explained in place."""
    session = _session(session_id, user)
    try:
        change = change_in(request.POST)
        quote = draft(session, current_profile(), change).quote
    except Invalid as why:
        return render(request, "inbox/quote/draft.html", {"problem": why.detail})
    context = {"quote": quote, "outdated": _is_outdated(session, change, quote)}
    return render(request, "inbox/quote/draft.html", context)


@command
def save(request: HttpRequest, user: User, session_id: UUID) -> None:
    version = request.POST.get("version", "")
    quoting.save_quote(session_id, user=user, change=change_in(request.POST), version=version)


@require_safe
@operator_view
def review(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    session = _session(session_id, user)
    require_owner(session, user)
    context = {
        "session": session,
        "text": documents.message_of(session, user),
        "version": stored.version_of(session),
        "idempotency_key": uuid4(),
    }
    return render(request, "inbox/quote/review.html", context)


@command
def send(request: HttpRequest, user: User, session_id: UUID) -> None:
    fields = cleaned(SendForm(request.POST))
    quoting.send_quote(
        session_id,
        user=user,
        version=fields["version"],
        as_pdf=fields["format"] == "pdf",
        idempotency_key=f"{fields['idempotency_key']}:{fields['format']}",
    )


@require_safe
@operator_view
def paper(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    sheet = documents.sheet_of(_session(session_id, user), user)
    headers = {"Content-Disposition": content_disposition_header(False, sheet.file_name)}
    return HttpResponse(pdf.render(sheet), content_type="application/pdf", headers=headers)


def _is_outdated(session: Session, change: Change, quote: Quote | None) -> bool:
    try:
        today = draft(session, current_profile(), replace(change, reprice=True)).quote
    except Invalid:  # an item or an adjustment has left the catalog
        return True
    return today != quote


def _session(session_id: UUID, user: User) -> Session:
    return get_object_or_404(access.sessions(user), pk=session_id)


urlpatterns = [
    path("<uuid:session_id>/quote/", editor, name="quote"),
    path("<uuid:session_id>/quote/items/", items, name="quote_items"),
    path("<uuid:session_id>/quote/sums/", sums, name="quote_sums"),
    path("<uuid:session_id>/quote/save/", save, name="save_quote"),
    path("<uuid:session_id>/quote/review/", review, name="review_quote"),
    path("<uuid:session_id>/quote/send/", send, name="send_quote"),
    path("<uuid:session_id>/quote/pdf/", paper, name="quote_pdf"),
]
