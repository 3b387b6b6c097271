"""Drafts in the admin: the inbox's editor, in the admin's frame."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from core.admin_base import ReadOnlyAdmin
from core.errors import Refusal
from core.models import Role, User
from handoff import access
from handoff.drafts import commands, editor
from handoff.guards import user_of
from sac.models import Draft

# Unfold shows the raw code of a status that is not listed.
STATUS_COLOURS = dict.fromkeys(Draft.Status, "") | {
    Draft.Status.PENDING: "warning",
    Draft.Status.SENDING: "info",
    Draft.Status.SENT: "success",
    Draft.Status.UNKNOWN: "danger",
}


@admin.register(Draft)
class DraftAdmin(ReadOnlyAdmin):
    view_role = Role.OPERATOR
    list_display = ["asked", "stage", "kind", "why", "account", "asked_at"]
    list_filter = ["status", "kind", "reason", "account"]
    search_fields = ["buyer_text", "text", "title", "external_id"]
    ordering = ["-asked_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Draft]:
        return access.drafts(user_of(request)).select_related("account", "decided_by")

    @admin.display(description=_("the buyer wrote"))
    def asked(self, draft: Draft) -> str:
        return Truncator(draft.buyer_text).chars(70) or str(draft)

    @display(description=_("status"), ordering="status", label=STATUS_COLOURS)  # type: ignore[arg-type]
    def stage(self, draft: Draft) -> tuple[str, str]:
        return draft.status, draft.get_status_display()

    @admin.display(description=_("reason"), ordering="reason")
    def why(self, draft: Draft) -> str:
        return draft.reason_in_words()

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        user, draft, refusal = request.user, self.get_object(request, object_id), None
        assert isinstance(user, User)  # the admin site saw to it, and every role works on drafts
        if draft is None:
            raise Http404
        if request.method == "POST":
            try:
                following = commands.decide(request, user, draft.pk)
            except Refusal as error:
                refusal = error
                draft.refresh_from_db()
            else:
                if following:
                    return redirect("admin:sac_draft_change", following)
                return redirect("admin:sac_draft_changelist")
        context = {
            **self.admin_site.each_context(request),
            **editor.surroundings(),
            **editor.opened(draft, user, commands.typed_text(request.POST)),
            "title": str(draft),
            "opts": self.opts,
            "original": draft,
            "refusal": refusal,
        }
        status = refusal.status if refusal else 200
        return render(request, "admin/sac/draft/page.html", context, status=status)
