"""The contact's page, with export and erasure for administrators."""

from tempfile import TemporaryFile
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from backoffice.privacy import erasing, exporting, people
from conversations.models import Contact
from core.admin_base import has_role
from core.models import Role, User
from handoff.admin.sessions import ContactAdmin

admin.site.unregister(Contact)


@admin.register(Contact)
class PersonAdmin(ContactAdmin):
    readonly_fields = [*ContactAdmin.readonly_fields, "personal_data"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        fields = super().get_fields(request, obj)
        return [*fields, "personal_data"] if has_role(request, Role.ADMIN) else fields

    @admin.display(description=_("personal data"))
    def personal_data(self, contact: Contact) -> str:
        return format_html(
            '<a class="text-primary-600" href="{}">{}</a>',
            reverse("admin:conversations_contact_privacy", args=[contact.pk]),
            _("Export or erase this person's data"),
        )

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.privacy)
        route = path("<int:contact_id>/privacy/", view, name="conversations_contact_privacy")
        return [route, *super().get_urls()]

    def privacy(self, request: HttpRequest, contact_id: int) -> Any:
        if not (isinstance(request.user, User) and has_role(request, Role.ADMIN)):
            raise PermissionDenied
        contact = get_object_or_404(self.get_queryset(request), pk=contact_id)
        if "export" in request.POST:
            return _download(contact, request.user)
        if "erase" in request.POST and request.POST.get("confirmed"):
            erasing.erase_contact(contact, actor=request.user)
            self.message_user(request, _("The person's data was erased."))
            return redirect("admin:conversations_contact_changelist")
        context = {
            **self.admin_site.each_context(request),
            "title": _("Export or erase this person's data"),
            "opts": self.opts,
            "contact": contact,
            "counts": {name: r.count() for name, r in people.contact_records(contact).items()},
            "unconfirmed": "erase" in request.POST,
        }
        return render(request, "admin/conversations/contact/privacy.html", context)


def _download(contact: Contact, user: User) -> HttpResponseBase:
    archive = TemporaryFile()  # noqa: SIM115 (the response closes it)
    records = people.all_records(contact)
    exporting.export(records, archive, actor=user, kind="contact", contact_id=contact.pk)
    archive.seek(0)
    return FileResponse(archive, as_attachment=True, filename=f"contato-{contact.pk}.zip")
