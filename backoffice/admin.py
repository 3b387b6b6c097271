"""The catalog's page, with its spreadsheet."""

import io
import uuid
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext as _
from unfold.widgets import UnfoldAdminFileFieldWidget

from agents.catalog.admin import ServiceAdmin
from agents.models import ExtraColumn, Service
from backoffice.catalog.changes import LISTED, plan_changes
from backoffice.catalog.columns import LAYOUT
from backoffice.catalog.exporting import export_catalog
from backoffice.catalog.importing import OutdatedPreview, import_catalog
from backoffice.catalog.stored import stored_services
from backoffice.catalog.table import read_catalog
from backoffice.models import PreviewedFile
from backoffice.operations import jobs  # noqa: F401 (it registers on import)
from backoffice.privacy import admin as privacy_admin  # noqa: F401
from backoffice.tables.problems import InvalidSpreadsheet
from core.models import User

admin.site.unregister(Service)


class UploadForm(forms.Form):
    """The admin's script expects every file input to be its own widget."""

    file = forms.FileField(widget=UnfoldAdminFileFieldWidget({"accept": ".xlsx,.csv,.tsv,.txt"}))


@admin.register(Service)
class CatalogAdmin(ServiceAdmin):
    list_before_template: Any = "admin/agents/service/spreadsheet.html"

    def get_urls(self) -> list[URLPattern]:
        download = self.admin_site.admin_view(self.download)
        upload = self.admin_site.admin_view(self.upload)
        return [
            path("template/", download, {"empty": True}, name="agents_service_template"),
            path("export/", download, {"empty": False}, name="agents_service_export"),
            path("import/", upload, name="agents_service_import"),
            *super().get_urls(),
        ]

    def download(self, request: HttpRequest, empty: bool) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        extras = list(ExtraColumn.objects.filter(active=True).values_list("name", flat=True))
        file = io.BytesIO(export_catalog([] if empty else stored_services(), extras))
        name = "modelo-de-catalogo.xlsx" if empty else "catalogo.xlsx"
        return FileResponse(file, as_attachment=True, filename=name)

    def upload(self, request: HttpRequest) -> HttpResponse:
        if not (isinstance(request.user, User) and self.has_change_permission(request)):
            raise PermissionDenied
        deactivate = bool(request.POST.get("deactivate"))
        if request.method != "POST":
            return self._page(request)
        try:
            file = _file(request)
            table = read_catalog(bytes(file.content))
            if previewed := request.POST.get("previewed"):
                try:
                    plan = import_catalog(
                        table,
                        actor=request.user,
                        deactivate_missing=deactivate,
                        previewed=previewed,
                    )
                except OutdatedPreview:
                    pass  # the fresh preview below says so
                else:
                    PreviewedFile.objects.filter(pk=file.pk).delete()
                    self.message_user(request, f"{_('The catalog was imported.')} {plan.summary}")
                    return redirect("admin:agents_service_changelist")
            plan = plan_changes(table, deactivate_missing=deactivate)
        except InvalidSpreadsheet as error:
            return self._page(request, problems=error.problems, deactivate=deactivate)
        PreviewedFile.objects.filter(uploaded_at__lt=timezone.now() - timedelta(days=1)).delete()
        if plan.writes:
            file.save()
        preview = {"plan": plan, "file": file.pk, "listed": LISTED, "outdated": previewed}
        return self._page(request, deactivate=deactivate, **preview)

    def _page(self, request: HttpRequest, **context: Any) -> HttpResponse:
        context |= {"title": _("Import a spreadsheet"), "opts": self.opts, "form": UploadForm()}
        context |= self.admin_site.each_context(request)
        return render(request, "admin/agents/service/import.html", context)


def _file(request: HttpRequest) -> PreviewedFile:
    """Each preview names its own, so two tabs cannot mix."""
    if uploads := request.FILES.getlist("file"):
        return PreviewedFile(content=uploads[0].read(LAYOUT.limits.bytes + 1))
    if not request.POST.get("kept"):
        raise InvalidSpreadsheet(_("Choose a file."))
    try:
        return PreviewedFile.objects.get(pk=uuid.UUID(request.POST["kept"]))
    except PreviewedFile.DoesNotExist:
        cause = _("This preview was already confirmed, or is too old. Choose the file again.")
        raise InvalidSpreadsheet(cause) from None
    except ValueError:
        raise BadRequest from None
