"""The list of customers, and each one's page."""

from functools import wraps
from tempfile import TemporaryFile
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from agents.profile import current_profile
from conversations import addresses
from conversations.customers.records import lasting_fields
from conversations.models import Contact, Label
from core.errors import Refusal
from core.models import User
from core.text import fold, storable
from handoff import access
from handoff.customers import finding, history, merging, notes, spreadsheet
from handoff.customers.forms import CustomerForm
from handoff.guards import View, operator_view, supervisor_view
from handoff.registrations import shown

PER_PAGE = 50
ALWAYS_COUNTED = 200
MERGE_CANDIDATES = 10
read_or_post = require_http_methods(["GET", "HEAD", "POST"])


def about_customer(view: View) -> View:
    """Call `view(request, user, contact, ...)`. One who is hidden or erased is not found."""

    @wraps(view)
    def found(request: HttpRequest, user: User, contact_id: int, **rest: Any) -> HttpResponse:
        try:
            return view(request, user, finding.customer(contact_id, user), **rest)
        except Contact.DoesNotExist:
            raise Http404 from None

    return found


@require_safe
@operator_view
def index(request: HttpRequest, user: User) -> HttpResponse:
    number, query = request.GET.get("page", ""), request.GET.get("q", "")
    most = None if access.sees_all(user) else _counted_up_to(number)
    if most:
        rows = finding.newest(_filtered(request.GET, user), user, query, most + 1)
    else:
        rows = _filtered(request.GET, user, query).order_by("-pk")
    pages = Paginator(rows, PER_PAGE)
    context = {
        "page": pages.get_page(number),
        "more_than": most if most and pages.count > most else None,
        "labels": Label.objects.all(),
        "is_filtered": any(request.GET.get(name) for name in ("q", "label", "mine")),
    }
    return _page(request, "list", context)


def _counted_up_to(page: str) -> int:
    """To count all that an operator may see would take reading every conversation."""
    return max(ALWAYS_COUNTED, int(page[:6]) * PER_PAGE if page.isdecimal() else 0)


@require_POST
@supervisor_view
def export(request: HttpRequest, user: User) -> Any:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    spreadsheet.export(_filtered(request.GET, user, request.GET.get("q", "")), file, user=user)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"clientes-{timezone.localdate()}.xlsx")


def _filtered(wanted: QueryDict, user: User, query: str = "") -> QuerySet[Contact]:
    rows = finding.customers(user, query)
    if label := wanted.get("label"):
        rows = rows.filter(labels__key=fold(storable(label)))
    return rows.filter(owner=user) if wanted.get("mine") else rows


@read_or_post
@operator_view
@about_customer
def detail(request: HttpRequest, user: User, contact: Contact) -> HttpResponse:
    """A post adds a note. One that is refused comes back as it was typed."""
    problem = ""
    if request.method == "POST":
        try:
            notes.add_note(contact.pk, user=user, text=request.POST.get("text", ""))
            return redirect("customers:detail", contact.pk)
        except Refusal as refusal:
            problem = refusal.detail
    profile, known = current_profile(), contact.known_fields
    sessions = Paginator(history.conversations(contact, user), PER_PAGE)
    page = sessions.get_page(request.GET.get("page"))
    keys = contact.ids.exclude(key=addresses.matching_key(contact.phone)).order_by("pk")
    context = {
        "contact": contact,
        "other_phones": [row.key for row in keys if addresses.phone_of(row.key)],
        "fields": [(f.label, shown(f, known.get(f.key))) for f in lasting_fields(profile)],
        "page": page,
        "visits": history.visits(list(page), profile),
        "notes": history.notes(contact, user),
        "note_problem": problem,
    }
    return _page(request, "customer", context)


@require_POST
@operator_view
@about_customer
def delete_note(request: HttpRequest, user: User, contact: Contact, note_id: int) -> HttpResponse:
    notes.delete_note(contact.pk, note_id, user=user)
    return redirect("customers:detail", contact.pk)


@read_or_post
@operator_view
def add(request: HttpRequest, user: User) -> HttpResponse:
    return _form_page(request, user, None)


@read_or_post
@operator_view
@about_customer
def edit(request: HttpRequest, user: User, contact: Contact) -> HttpResponse:
    return _form_page(request, user, contact)


def _form_page(request: HttpRequest, user: User, contact: Contact | None) -> HttpResponse:
    form = CustomerForm(request.POST or None, user=user, contact=contact)
    if saved := form.save():
        messages.success(request, _("Customer saved."))
        return redirect("customers:detail", saved.pk)
    return _page(request, "form", {"form": form, "contact": contact})


@require_safe
@supervisor_view
@about_customer
def choose_duplicate(request: HttpRequest, user: User, contact: Contact) -> HttpResponse:
    query = request.GET.get("q", contact.registered_name or contact.name)
    found = finding.customers(user, query).exclude(pk=contact.pk).order_by("-pk")
    candidates = found[:MERGE_CANDIDATES] if query.strip() else []
    return _page(request, "duplicates", {"contact": contact, "q": query, "found": candidates})


@read_or_post
@supervisor_view
@about_customer
def merge(request: HttpRequest, user: User, contact: Contact, other_id: int) -> HttpResponse:
    other, problem = finding.customer(other_id, user), ""
    if other == contact:
        messages.info(request, _("These two are already one customer."))
        return redirect("customers:detail", contact.pk)
    if request.method == "POST":
        try:
            version = request.POST.get("version", "")
            kept = merging.merge(contact.pk, other.pk, user=user, version=version)
            messages.success(request, _("The two are now one customer."))
            return redirect("customers:detail", kept.pk)
        except Refusal as refusal:
            problem = refusal.detail
    preview = merging.preview_of(contact, other)
    context = {"contact": contact, "other": other, "preview": preview, "problem": problem}
    return _page(request, "merge", context)


def _page(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    shared = {"section": "customers", "now": timezone.now()}
    return render(request, f"customers/{name}.html", shared | context)
