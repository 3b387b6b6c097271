from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.admin_base import ReadOnlyAdmin, RoleAdmin
from core.errors import Invalid
from core.forms import CompanyDataForm
from core.models import Role, User
from sac import learning
from sac.models import KeptAnswer, Question


class KeptAnswerForm(CompanyDataForm):
    class Meta:
        help_texts = {
            "item_id": _("Such as MLB1234567890. Leave this blank for the whole store."),
            "answer": _("The bot may repeat it to other buyers. Leave out names and stock counts."),
        }

    def clean_item_id(self) -> str:
        """Listing addresses write the id with a hyphen, and the API without."""
        item_id: str = self.cleaned_data["item_id"]
        return item_id.upper().replace("-", "")

    def clean_answer(self) -> str:
        answer: str = self.cleaned_data["answer"]
        try:
            learning.check_answer(answer)
        except Invalid as refusal:
            raise forms.ValidationError(refusal.detail) from None
        return answer


@admin.register(KeptAnswer)
class KeptAnswerAdmin(RoleAdmin):
    view_role = add_role = change_role = delete_role = Role.SUPERVISOR
    form = KeptAnswerForm
    list_display = ["question", "answer", "scope", "account", "created_at"]
    list_select_related = ["account"]
    list_filter = ["account"]
    fields = ["account", "item_id", "question", "answer"]
    search_fields = ["question", "answer", "=item_id"]
    ordering = ["-id"]

    @admin.display(description=_("listing"), ordering="item_id")
    def scope(self, kept: KeptAnswer) -> str:
        return kept.item_id or str(_("The whole store"))

    def save_model(self, request: HttpRequest, obj: Any, form: object, change: bool) -> None:
        if isinstance(request.user, User):
            obj.kept_by = request.user  # who approved the words that it has now
        obj.save()


@admin.register(Question)
class QuestionAdmin(ReadOnlyAdmin):
    view_role = Role.SUPERVISOR
    list_display = ["asked_at", "item_title", "text", "status", "applied", "pattern"]
    list_filter = ["applied", "status", "account"]
    fields = [
        "account", "external_id", "item_id", "item_title", "text", "asked_at",
        "status", "answer", "applied", "answered_at", "pattern",
    ]  # fmt: skip
    search_fields = ["=external_id", "=item_id", "item_title", "text", "pattern"]
    ordering = ["-asked_at"]
    show_full_result_count = False
