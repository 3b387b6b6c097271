"""The services page, with the catalog's spreadsheet."""

import base64
import io
from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from agents.admin import ServiceAdmin
from agents.models import Service
from backoffice.catalog.changes import plan_changes
from backoffice.catalog.exporting import export_catalog
from backoffice.catalog.importing import OutdatedPreview, import_catalog
from backoffice.catalog.problems import InvalidSpreadsheet
from backoffice.catalog.sheets import MAX_BYTES
from backoffice.catalog.stored import stored_services
from backoffice.catalog.table import read_table
from backoffice.privacy import admin as privacy_admin  # noqa: F401 (it registers on import)
from core.models import User

admin.site.unregister(Service)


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
        file = io.BytesIO(export_catalog([] if empty else stored_services()))
        name = "modelo-de-catalogo.xlsx" if empty else "catalogo.xlsx"
        return FileResponse(file, as_attachment=True, filename=name)

    def upload(self, request: HttpRequest) -> HttpResponse:
        if not (isinstance(request.user, User) and self.has_change_permission(request)):
            raise PermissionDenied
        deactivate = bool(request.POST.get("deactivate"))
        if request.method != "POST":
            return self._page(request)
        try:
            content = _content(request)
            table = read_table(content)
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
                    self.message_user(request, f"{_('The catalog was imported.')} {plan.summary}")
                    return redirect("admin:agents_service_changelist")
            plan = plan_changes(table, deactivate_missing=deactivate)
        except InvalidSpreadsheet as error:
            return self._page(request, problems=error.problems, deactivate=deactivate)
        # The preview carries the file, so the server keeps nothing and two tabs cannot mix.
        file = base64.b64encode(content).decode()
        return self._page(request, plan=plan, file=file, deactivate=deactivate, outdated=previewed)

    def _page(self, request: HttpRequest, **context: Any) -> HttpResponse:
        context |= {"title": _("Import a spreadsheet"), "opts": self.opts}
        context |= self.admin_site.each_context(request)
        return render(request, "admin/agents/service/import.html", context)


def _content(request: HttpRequest) -> bytes:
    if uploads := request.FILES.getlist("file"):
        return bytes(uploads[0].read(MAX_BYTES + 1))
    if not request.POST.get("content"):
        raise InvalidSpreadsheet(_("Choose a file."))
    try:
        return base64.b64decode(request.POST["content"], validate=True)
    except ValueError:
        raise BadRequest from None
