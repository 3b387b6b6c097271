"""The administrator's pages that export or erase one person."""

from collections.abc import Callable
from functools import wraps
from tempfile import TemporaryFile
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from backoffice.privacy import exporting, subjects
from backoffice.privacy.buyers import buyers_matching
from backoffice.privacy.subjects import Person
from conversations.models import Contact
from core.models import Role, User
from core.text import storable


def for_admins(view: Callable[..., HttpResponseBase]) -> Callable[..., Any]:
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> Any:
        if not (isinstance(request.user, User) and request.user.has_role(Role.ADMIN)):
            raise PermissionDenied
        return view(request, request.user, **arguments)

    return admin.site.admin_view(checked)


@for_admins
def contact(request: HttpRequest, user: User, contact_id: int) -> HttpResponseBase:
    found = get_object_or_404(Contact, pk=contact_id, merged_into=None)
    back = reverse("admin:conversations_contact_changelist")
    return _decide(request, user, subjects.contact(found), back, contact=found)


@for_admins
def buyers(request: HttpRequest, user: User) -> HttpResponseBase:
    query = storable(request.GET.get("q", ""))[:200]
    context = {"query": query, "buyers": buyers_matching(query)}
    return _page(request, "privacy/buyers.html", _("Buyers' data"), context)


@for_admins
def buyer(request: HttpRequest, user: User, buyer_id: str) -> HttpResponseBase:
    person = subjects.buyer(buyer_id)
    if not person.is_known():
        raise Http404
    return _decide(request, user, person, reverse("privacy:buyers"), buyer_id=buyer_id)


def _decide(
    request: HttpRequest, user: User, person: Person, back: str, **who: object
) -> HttpResponseBase:
    if "export" in request.POST:
        archive = TemporaryFile()  # noqa: SIM115 (the response closes it)
        exporting.export(person, archive, actor=user)
        archive.seek(0)
        return FileResponse(archive, as_attachment=True, filename=f"{person.file_name}.zip")
    if "erase" in request.POST and request.POST.get("confirmed"):
        person.erase(actor=user)
        messages.success(request, _("The person's data was erased."))
        return redirect(back)
    context = {
        "counts": {name: rows.count() for name, rows in person.records.items()},
        "unconfirmed": "erase" in request.POST,
        "back": back,
        **who,
    }
    template = f"privacy/{person.kind}.html"
    return _page(request, template, _("Export or erase this person's data"), context)


def _page(
    request: HttpRequest, template: str, title: str, context: dict[str, Any]
) -> HttpResponseBase:
    return render(request, template, admin.site.each_context(request) | {"title": title} | context)
