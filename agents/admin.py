from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest

from agents.catalog import admin as catalog_admin  # noqa: F401 (it registers on import)
from agents.catalog.forms import CatalogForm, ListedAdmin
from agents.lookups import admin as lookups_admin  # noqa: F401
from agents.models import Article, RegistrationField, Trace
from agents.models.catalog import ID_NUMBER_WARNING
from core.admin_base import ReadOnlyAdmin
from core.models import Role


class ArticleForm(CatalogForm):
    text_rows = 12


@admin.register(RegistrationField)
class RegistrationFieldAdmin(ListedAdmin):
    add_role = change_role = Role.ADMIN  # integrations read these keys
    list_display = ["label", "key", "type", "question", "active"]
    fields = ["label", "key", "type", "question", "required", "per_request", "position", "active"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.active and obj.type == RegistrationField.Type.CPF_CNPJ:
            messages.warning(request, ID_NUMBER_WARNING)


@admin.register(Article)
class ArticleAdmin(ListedAdmin):
    form = ArticleForm
    list_display = ["title", "code", "active"]
    fields = ["title", "code", "content", "aliases", "position", "active"]
    search_fields = ["title", "code", "content"]


@admin.register(Trace)
class TraceAdmin(ReadOnlyAdmin):
    view_role = Role.SUPERVISOR
    exclude = ["turn", "contact_id"]
    search_fields = ["=subject"]
    ordering = ["-id"]
    show_full_result_count = False
