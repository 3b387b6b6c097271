from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.admin_base import ReadOnlyAdmin, RoleAdmin, actor_of
from core.auth.revoking import end_access
from core.auth.tokens import revoke_tokens
from core.forms import SecretInput
from core.models import ApiToken, Role, User


class UserForm(forms.ModelForm[User]):
    new_password = forms.CharField(label=_("New password"), strip=False, widget=SecretInput)
    repeated_password = forms.CharField(
        label=_("Repeat the password"), strip=False, required=False, widget=SecretInput
    )

    class Meta:
        help_texts = {
            "role": _(
                "Operators answer customers. Supervisors also edit services and knowledge and "
                "read the audit trail. Administrators can do everything."
            ),
            "is_active": _(
                "Turn this off when someone leaves. Their logins and API tokens end for good; "
                "their history stays."
            ),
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
        if change and "is_active" in form.changed_data:
            # On reactivation too: the account may have been deactivated outside the admin.
            end_access(obj, actor=actor_of(request))
        elif obj == request.user:
            request.user = obj
            update_session_auth_hash(request, obj)


@admin.register(ApiToken)
class ApiTokenAdmin(ReadOnlyAdmin):
    list_display = ["user", "created_at"]
    list_display_links = None
    actions = ["revoke"]

    @admin.action(description=_("Revoke the selected tokens"), permissions=["view"])
    def revoke(self, request: HttpRequest, tokens: QuerySet[ApiToken]) -> None:
        count = revoke_tokens(tokens, actor=actor_of(request))
        self.message_user(request, _("Tokens revoked: %d") % count)
