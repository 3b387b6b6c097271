from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from agents.lookups import running
from agents.lookups.forms import LookupForm, TrialForm
from agents.models.lookups import Lookup
from core import audit
from core.admin_base import RoleAdmin, actor_of


@admin.register(Lookup)
class LookupAdmin(RoleAdmin):
    form = LookupForm
    list_display = ["code", "description", "active", "trial_link"]
    fieldsets = [
        (None, {"fields": ["code", "description", "active"]}),
        (_("The request"), {"fields": ["url", "parameters", "headers", "forget_headers"]}),
        (_("The answer"), {"fields": ["show", "owner", "public"]}),
    ]

    def get_urls(self) -> list[URLPattern]:
        trial = self.admin_site.admin_view(self.trial)
        return [path("<int:lookup_id>/try/", trial, name="agents_lookup_try"), *super().get_urls()]

    @admin.display(description=_("Trial"))
    def trial_link(self, row: Lookup) -> str:
        link = '<a class="text-primary-600 dark:text-primary-500" href="{}">{}</a>'
        return format_html(link, _trial_url(row), _("Try this lookup"))

    def response_post_save_add(self, request: HttpRequest, obj: Lookup) -> Any:
        return redirect(_trial_url(obj))

    def response_post_save_change(self, request: HttpRequest, obj: Lookup) -> Any:
        return redirect(_trial_url(obj))

    def trial(self, request: HttpRequest, lookup_id: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        row = get_object_or_404(Lookup, pk=lookup_id)
        lookup, result = row.definition(), None
        form = TrialForm(lookup, request.POST if request.method == "POST" else None)
        if form.is_valid():
            # Whoever types a phone here sees that person's records.
            audit.record("LOOKUP_TRIED", actor=actor_of(request), external_id=row.pk)
            result = running.run(
                lookup,
                form.arguments(),
                phone=form.cleaned_data.get("phone", ""),
                external_id=form.cleaned_data.get("external_id", ""),
            )
        context = {"title": _("Try %s") % row, "opts": self.opts, "original": row}
        context |= {"form": form, "result": result, **self.admin_site.each_context(request)}
        return render(request, "admin/agents/lookup/try.html", context)


def _trial_url(row: Lookup) -> str:
    return reverse("admin:agents_lookup_try", args=[row.pk])
