"""The model's calls in the admin, less those about conversations that the user does not see."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from agents.admin import TraceAdmin
from agents.llm.traces import VERDICTS
from agents.models import Trace
from core.admin_base.wording import worded_column, worded_filter
from handoff import access
from handoff.explanations.wording import AGENTS
from handoff.guards import user_of

TASKS = {
    **AGENTS,
    "summary": _("Summing up a conversation"),
    "suggestion": _("Suggesting a reply"),
    "transcription": _("Transcribing a voice note"),
}

admin.site.unregister(Trace)


@admin.register(Trace)
class VisibleTraceAdmin(TraceAdmin):
    list_display = [
        "created_at",
        worded_column("task", _("task"), TASKS),
        "model",
        "code",
        worded_column("verdict", _("verdict"), VERDICTS),
        "milliseconds",
    ]
    list_filter = [
        worded_filter("task", _("task"), TASKS),
        worded_filter("verdict", _("verdict"), VERDICTS),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Trace]:
        return access.without_hidden(super().get_queryset(request), user_of(request), "subject")
