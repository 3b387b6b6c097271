"""The contact's page, with export and erasure for administrators."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from conversations.models import Contact
from core.admin_base import has_role
from core.models import Role
from handoff.admin.sessions import ContactAdmin
from handoff.guards import user_of
from handoff.search.people import contacts_matching

admin.site.unregister(Contact)


@admin.register(Contact)
class PersonAdmin(ContactAdmin):
    readonly_fields = [*ContactAdmin.readonly_fields, "personal_data"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        fields = super().get_fields(request, obj)
        return [*fields, "personal_data"] if has_role(request, Role.ADMIN) else fields

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Contact], search_term: str
    ) -> tuple[QuerySet[Contact], bool]:
        by_id, _repeats = super().get_search_results(request, queryset, search_term)
        matching = contacts_matching(search_term, user_of(request))
        return queryset.filter(Q(pk__in=by_id) | Q(pk__in=matching)), False

    @admin.display(description=_("personal data"))
    def personal_data(self, contact: Contact) -> str:
        return format_html(
            '<a class="text-primary-600" href="{}">{}</a>',
            reverse("privacy:contact", args=[contact.pk]),
            _("Export or erase this person's data"),
        )
