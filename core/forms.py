"""Form parts that let a non-programmer edit the company's data."""

from collections.abc import Callable, Sequence
from typing import Any

from cryptography.fernet import InvalidToken
from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminPasswordWidget, UnfoldAdminTextareaWidget

from core.encryption import SecretField, UnreadableSecret, key_ring


class SecretInput(UnfoldAdminPasswordWidget):
    """Never shown back. A form that returns with an error carries what was typed, encrypted."""

    def __init__(self) -> None:
        # So that the browser does not fill in the user's own password.
        super().__init__(attrs={"autocomplete": "new-password"})

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attrs = attrs or {}
        if not value or attrs.get("aria-invalid"):
            return super().render(name, None, attrs, renderer)
        hint = {"placeholder": _("Kept as you typed it")}
        return format_html(
            '{}<input type="hidden" name="typed-{}" value="{}">',
            super().render(name, None, attrs | hint, renderer),
            name,
            key_ring().encrypt(value.encode()).decode(),
        )

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        if data.get(name) or not (sealed := data.get(f"typed-{name}")):
            return data.get(name)
        try:
            return key_ring().decrypt(sealed.encode()).decode()
        except InvalidToken:
            return ""


class LinesField(forms.CharField):
    """A list of texts, one per line."""

    def __init__(self, checks: Sequence[Callable[[Any], None]], **options: Any) -> None:
        widget = UnfoldAdminTextareaWidget(attrs={"rows": 5})
        super().__init__(widget=widget, required=False, **options)
        self.checks = checks

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        lines = [line.strip() for line in super().clean(value).splitlines() if line.strip()]
        for check in self.checks:  # Django would skip validators for an empty list
            check(lines)
        return lines

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool((initial or []) != (data or "").strip().splitlines())


class CompanyDataForm(forms.ModelForm[Any]):
    """Shows a model's lists as lines, and makes its secrets write-only."""

    also_secret: tuple[str, ...] = ()
    text_rows = 3

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.secret_names = [
            field.name
            for field in self.instance._meta.fields
            if field.name in self.fields
            and (isinstance(field, SecretField) or field.name in self.also_secret)
        ]
        for name, field in self.fields.items():
            if name in self.secret_names:
                self._make_write_only(name, field)
            elif isinstance(field, forms.JSONField):
                hint = " ".join(map(str, [field.help_text, _("One per line.")])).strip()
                checks = self.instance._meta.get_field(name).validators
                self.fields[name] = LinesField(checks, label=field.label, help_text=hint)
            elif isinstance(field.widget, forms.Textarea):
                field.widget.attrs["rows"] = self.text_rows

    def _make_write_only(self, name: str, field: forms.Field) -> None:
        stored = getattr(self.instance, name)
        if isinstance(stored, UnreadableSecret):
            state = _("The stored value cannot be read with the current key. Enter it again.")
        elif stored:
            state = _("A value is stored. Leave this blank to keep it.")
        else:
            state = _("No value is stored.")
        self.initial.pop(name, None)
        field.widget = SecretInput()
        field.required = field.required and not stored
        field.help_text = f"{state} {field.help_text}".strip()

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name in self.secret_names:
            if self.cleaned_data.get(name) == "":
                self.cleaned_data[name] = getattr(self.instance, name)
        return self.cleaned_data
