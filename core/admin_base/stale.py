"""The guard against stale pages.

Beside each input goes a digest of the stored value. If one no longer matches on saving, nothing is
saved: the form comes back with what was typed, and with the newer value wherever nothing was.
Values are compared, not versions, so it does not matter who or what made the other change.
"""

from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from unfold.admin import ModelAdmin

from core.models import Company, Singleton


class Input(forms.BoundField):
    form: "GuardedForm"

    def __str__(self) -> SafeString:
        hidden = '{}<input type="hidden" name="{}" value="{}">'
        return format_html(hidden, super().__str__(), self.seen_name, self.digest(self.stored))

    @property
    def seen_name(self) -> str:
        return f"seen-{self.html_name}"

    @property
    def is_secret(self) -> bool:
        return isinstance(self.field.widget, forms.PasswordInput)

    @cached_property
    def stored(self) -> str:
        if self.is_secret:  # which has no initial value
            return str(getattr(self.form.instance, self.name, ""))
        return self._text(self.field.prepare_value(self.initial))

    @property
    def typed(self) -> str:
        return self._text(self.value())

    @property
    def is_edited(self) -> bool:
        """Unlike Django's `changed_data`, a browser's line endings are no change."""
        return self.typed != self.stored and bool(self.typed or not self.is_secret)

    def _text(self, value: Any) -> str:
        if isinstance(self.field, forms.BooleanField):
            return "on" if value else ""
        return "\n".join(str("" if value is None else value).strip().splitlines())

    def digest(self, text: str) -> str:
        """Keyed, since the text may be a secret."""
        return salted_hmac(f"balcao.stale.{self.name}", text, algorithm="sha256").hexdigest()[:20]

    def in_words(self, text: str) -> str:
        if isinstance(self.field, forms.BooleanField):
            return _("Yes") if text else _("No")
        choices = {str(value): label for value, label in getattr(self.field, "choices", [])}
        return str(choices.get(text, text)) or _("(blank)")


class GuardedForm(forms.ModelForm[Any]):
    bound_field_class = Input

    @property
    def inputs(self) -> list[Input]:
        shown = [field for field in self.visible_fields() if not field.field.disabled]
        return [field for field in shown if isinstance(field, Input)]

    def full_clean(self) -> None:
        # First, because validation writes the typed values to the instance.
        is_edit = self.is_bound and not self.instance._state.adding
        changes = self._take_in_changes() if is_edit else []
        super().full_clean()
        if changes:
            context = {"changes": changes, "row": self.instance if self.prefix else None}
            message = render_to_string("admin/changed_meanwhile.html", context)
            self.add_error(None, ValidationError(message, code="stale"))
        elif self.is_bound and self.prefix and self.instance.pk is None and not self.errors:
            self._check_new_row()

    def _check_new_row(self) -> None:
        """Django compares an inline's new row only with the rows that are on the page."""
        try:
            if self.has_changed():
                self.instance.validate_constraints()
        except ValidationError:
            self.add_error(None, _("“%(row)s” has already been added.") % {"row": self.instance})

    def _take_in_changes(self) -> list[dict[str, Any]]:
        changes, data = [], self.data.copy()  # type: ignore[attr-defined]
        for field in self.inputs:
            seen = data.get(field.seen_name)
            if seen in (field.digest(field.stored), None) or not field.is_edited:
                continue
            change: dict[str, Any] = {"label": field.label, "secret": field.is_secret}
            if not field.is_secret:
                change["stored"] = field.in_words(field.stored)
                if seen == field.digest(field.typed):
                    data[field.html_name] = field.stored
                else:
                    change["typed"] = field.in_words(field.typed)
            changes.append(change)
        self.data = data
        return changes


def _guarded(form: Any) -> Any:
    return type(form)(form.__name__, (GuardedForm, form), {})


def _take_turn() -> None:
    """Imports take this lock too, so no save comes between a comparison and its write."""
    Company.objects.select_for_update().first()


class GuardedAdmin(ModelAdmin):
    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        return _guarded(super().get_form(request, obj, change, **kw))

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return _guarded(super().get_changelist_form(request, **kwargs))

    def get_formsets_with_inlines(self, request: HttpRequest, obj: Any = None) -> Any:
        for formset, inline in super().get_formsets_with_inlines(request, obj):
            formset.form = _guarded(formset.form)
            yield formset, inline

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        row = super().get_object(request, object_id, from_field)
        # The history page answers a POST too, outside any transaction.
        is_saving = request.method == "POST" and connection.in_atomic_block
        if row and is_saving and self.has_change_permission(request, row):
            # Workers write to some of these rows, and the admin saves a row whole.
            return self.model.objects.select_for_update(no_key=True).filter(pk=row.pk).first()
        return row

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> Any:
        if request.method != "POST":
            return super().changeform_view(request, object_id, *args, **kwargs)
        with transaction.atomic():
            _take_turn()
            if issubclass(self.model, Singleton) and (row := self.model._default_manager.first()):
                object_id = str(row.pk)  # someone may have added it since the page was opened
            return super().changeform_view(request, object_id, *args, **kwargs)

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        # Unfold's stacked inlines do not show the errors of a row as a whole.
        for inline in context["inline_admin_formsets"]:
            for row in inline.formset.forms:
                if errors := row.non_field_errors():
                    context["adminform"].form.add_error(None, errors.as_data())
        return super().render_change_form(request, context, *args, **kw)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if "_save" not in request.POST:
            return super().changelist_view(request, extra_context)
        with transaction.atomic():
            _take_turn()
            return super().changelist_view(request, extra_context)
