from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.admin_base import ReadOnlyAdmin, RoleAdmin
from core.audit import record
from core.forms import hidden_input
from core.models import ApiToken, Role, User


def actor_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


class UserForm(forms.ModelForm[User]):
    new_password = forms.CharField(label=_("New password"), strip=False, widget=hidden_input())
    repeated_password = forms.CharField(
        label=_("Repeat the password"), strip=False, required=False, widget=hidden_input()
    )

    class Meta:
        help_texts = {
            "role": _(
                "Operators answer customers. Supervisors also edit services and knowledge and "
                "read the audit trail. Administrators can do everything."
            ),
            "is_active": _("Turn this off when someone leaves. Their history stays."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.fields["new_password"].required = False
            self.fields["new_password"].help_text = _("Leave this blank to keep the password.")

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        if password:
            validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        if "new_password" in data and data["new_password"] != data.get("repeated_password"):
            self.add_error("repeated_password", _("The two passwords differ."))
        if data.get("role") != Role.ADMIN or not data.get("is_active"):
            # Locked, so that two administrators cannot demote each other at the same moment.
            locked = User.objects.select_for_update(no_key=True)
            admins = locked.filter(role=Role.ADMIN, is_active=True)
            if list(admins) == [self.instance]:
                raise ValidationError(_("This is the last administrator. Name another one first."))
        return data

    def save(self, commit: bool = True) -> User:
        if self.cleaned_data["new_password"]:
            self.instance.set_password(self.cleaned_data["new_password"])
        return super().save(commit)


@admin.register(User)
class UserAdmin(RoleAdmin):
    form = UserForm
    list_display = ["username", "name", "email", "role", "is_active", "last_login"]
    list_filter = ["role", "is_active"]
    search_fields = ["username", "name", "email"]
    fieldsets = [
        (None, {"fields": ["username", "name", "email", "notify_by_email", "role", "is_active"]}),
        (_("Password"), {"fields": ["new_password", "repeated_password"]}),
    ]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        action = "USER_CHANGED" if change else "USER_ADDED"
        details = {"role": obj.role, "fields": form.changed_data}
        record(action, actor=actor_of(request), external_id=obj.pk, **details)
        if obj == request.user:
            request.user = obj
            update_session_auth_hash(request, obj)


@admin.register(ApiToken)
class ApiTokenAdmin(ReadOnlyAdmin):
    list_display = ["user", "created_at"]
    list_display_links = None
    actions = ["revoke"]

    @admin.action(description=_("Revoke the selected tokens"), permissions=["view"])
    def revoke(self, request: HttpRequest, tokens: QuerySet[ApiToken]) -> None:
        with transaction.atomic():
            for pk, user_id in tokens.values_list("pk", "user_id"):
                record("TOKEN_REVOKED", actor=actor_of(request), external_id=pk, user_id=user_id)
            count, _kinds = tokens.delete()
        self.message_user(request, _("Tokens revoked: %d") % count)
