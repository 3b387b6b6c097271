"""The supervisor's pages that import customers."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from unfold.widgets import UnfoldAdminFileFieldWidget

from backoffice.contacts import uploads
from backoffice.contacts.columns import LIMITS
from backoffice.models import ContactImport
from core.models import User
from core.text import storable
from handoff.guards import supervisor_view


class UploadForm(forms.Form):
    file = forms.FileField(widget=UnfoldAdminFileFieldWidget({"accept": ".xlsx,.csv,.tsv,.txt"}))


@supervisor_view
def upload(request: HttpRequest, user: User) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        return redirect(uploads.begin(storable(file.name), file.read(LIMITS.bytes + 1), user=user))
    return _page(request, "upload", form=form, limits=LIMITS)


@supervisor_view
def status(request: HttpRequest, user: User, upload_id: UUID) -> HttpResponse:
    found = get_object_or_404(ContactImport.objects.defer("content"), pk=upload_id, user=user)
    if request.method == "POST":
        uploads.confirm(upload_id)
        return redirect(found)
    response = _page(request, "status", upload=found, report=found.report, listed=uploads.LISTED)
    if found.is_working:
        response["Refresh"] = "1"
    return response


def _page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    context |= admin.site.each_context(request) | {"title": _("Import customers")}
    return render(request, f"contact_import/{name}.html", context)


app_name = "contact_import"
urlpatterns = [path("", upload, name="upload"), path("<uuid:upload_id>/", status, name="status")]
