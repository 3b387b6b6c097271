"""The admin's forms: one that defines a lookup, and one that tries it."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextInputWidget, UnfoldBooleanSwitchWidget

from agents.lookups import address
from agents.lookups.definitions import Lookup
from agents.validation import normalise
from core.encryption import Secret
from core.forms import CompanyDataForm, LinesField

HEADER_SEPARATOR = " | "


class ParametersField(LinesField):
    """A line each: `key: description`."""

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return "\n".join(f"{entry['key']}: {entry.get('description', '')}" for entry in value)

    def clean(self, value: Any) -> Any:
        pairs = (line.partition(":") for line in super().clean(value))
        return [{"key": key.strip(), "description": text.strip()} for key, _colon, text in pairs]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial or []).splitlines(), data)


class LookupForm(CompanyDataForm):
    forget_headers = forms.BooleanField(
        label=_("Remove the stored headers"), required=False, widget=UnfoldBooleanSwitchWidget
    )

    class Meta:
        help_texts = {
            "code": _("The agents ask for it by this name, such as PEDIDO."),
            "description": _("What it answers. The agents read this to know when to use it."),
            "url": _(
                "Such as https://erp.example.com/pedidos/{numero}. A blank is a parameter, "
                "{contact.phone} or {contact.external_id}. Put tokens in the headers, not here."
            ),
            "headers": _("Such as “Authorization: Bearer abc123”. Put “ | ” between two."),
            "show": _(
                "Fields of the answer, in JMESPath, such as status or entrega.previsao. Nothing "
                "else is read or kept."
            ),
            "owner": _(
                "Such as cliente.telefone. A record is shown only if this is the customer's "
                "WhatsApp number. Not needed if the address names the contact."
            ),
            "public": _("Only for data that is nobody's, such as stock or freight."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        hint = _("What the agent asks the customer, one per line: “numero: O número do pedido”.")
        self.fields["parameters"] = ParametersField([], label=_("Parameters"), help_text=hint)
        for name in ("parameters", "show"):
            self.fields[name].widget.attrs["rows"] = 3
        if not self.instance.headers:
            self.fields["forget_headers"].disabled = True

    def clean_headers(self) -> str:
        """A password input has a single line."""
        return Secret(self.cleaned_data["headers"].replace(HEADER_SEPARATOR, "\n"))

    def clean(self) -> dict[str, Any]:
        kept = self.instance.headers and self.cleaned_data.get("headers") == ""
        data = super().clean()
        if kept and data.get("forget_headers"):
            data["headers"] = ""
        elif kept and self._moved(data.get("url", "")):
            message = _("The address leads to another server. Enter the headers again.")
            self.add_error("headers", message)
        return data

    def _moved(self, url: str) -> bool:
        try:
            return bool(url) and address.origin(url) != address.origin(self.instance.url)
        except ValueError:  # the address's own check says what is wrong
            return False


class TrialForm(forms.Form):
    """Asks only for what this lookup uses."""

    def __init__(self, lookup: Lookup, data: Any = None) -> None:
        super().__init__(data)
        blanks = address.blanks(lookup.url)
        if lookup.owner or address.PHONE in blanks:
            self.fields["phone"] = _text(_("The customer's WhatsApp number"), required=True)
        if address.EXTERNAL_ID in blanks:
            self.fields["external_id"] = _text(_("The customer's external id"), required=True)
        for parameter in lookup.parameters:
            self.fields[f"argument-{parameter.key}"] = _text(
                parameter.key, required=True, help_text=parameter.description
            )

    def clean_phone(self) -> str:
        if not (number := normalise("phone", self.cleaned_data["phone"])):
            raise ValidationError(_("Give a phone number with its area code."))
        return number

    def arguments(self) -> dict[str, str]:
        typed = self.cleaned_data.items()
        return {name.removeprefix("argument-"): text for name, text in typed if "-" in name}


def _text(label: Any, **options: Any) -> forms.CharField:
    widget = UnfoldAdminTextInputWidget
    return forms.CharField(label=label, max_length=address.MAX_VALUE, widget=widget, **options)
