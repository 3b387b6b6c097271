"""A customer's record as a form. Only what its user changed is saved."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from django import forms
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from agents.profile import current_profile
from conversations.customers.phones import read_phone
from conversations.customers.records import lasting_fields
from conversations.models import Contact
from conversations.models.contacts import NAME_KEY
from core.errors import Invalid, Refusal
from core.models import Role, User
from core.text import fold
from handoff.customers import editing, finding, values
from handoff.inbox import formats
from handoff.registrations import shown

_FIELD = "field_"
_SEEN = "seen_"
_INPUT_MODES = {"email": "email", "phone": "tel", "cep": "numeric"}


class CustomerForm(forms.Form):
    """Each input has a hidden twin with what the page showed, which tells a stale value apart."""

    def __init__(self, data: Any = None, *, user: User, contact: Contact | None = None) -> None:
        super().__init__(data and data.copy(), label_suffix="")
        self.user, self.contact = user, contact
        self.registration = [f for f in lasting_fields(current_profile()) if f.key != NAME_KEY]
        self.checks: dict[str, Callable[[str], str]] = {
            "name": values.checked_name,
            "phone": read_phone,
            "external_id": values.checked_external_id,
        }
        self._add_text("name", _("Name"), autofocus=True)
        self._add_text("phone", "WhatsApp", inputmode="tel").required = contact is None
        for field in self.registration:
            mode = _INPUT_MODES.get(field.type, "text")
            self._add_text(_FIELD + field.key, field.label, inputmode=mode)
            self.checks[_FIELD + field.key] = partial(values.checked_field, field)
        team = User.objects.filter(Q(is_active=True) | Q(pk=contact and contact.owner_id))
        owners = sorted(((user.username, str(user)) for user in team), key=lambda pair: pair[1])
        self._add_choice("owner", _("Account owner"), [("", _("Nobody")), *owners])
        self._add_text("labels", _("Labels")).help_text = _("Separated by commas.")
        external_id = self._add_text("external_id", _("External id"))
        external_id.help_text = _("Their code in your ERP. Lookups show the data of this code.")
        external_id.disabled = not user.has_role(Role.SUPERVISOR)
        scopes = [("", _("Accepts messages")), *Contact.OptOut.choices]
        self._add_choice("opted_out", _("Messages that the company starts"), scopes)
        for name in list(self.fields):
            self.fields[_SEEN + name] = forms.CharField(required=False, widget=forms.HiddenInput)
        if contact:
            current = self._values_of(contact)
            self.initial = current | {_SEEN + name: value for name, value in current.items()}

    def _add_text(self, name: str, label: str, **attrs: object) -> forms.Field:
        widget = forms.TextInput({"autocomplete": "off", **attrs})
        self.fields[name] = forms.CharField(label=label, required=False, widget=widget)
        return self.fields[name]

    def _add_choice(self, name: str, label: str, choices: list[Any]) -> None:
        self.fields[name] = forms.ChoiceField(label=label, required=False, choices=choices)

    def _values_of(self, contact: Contact) -> dict[str, str]:
        current = {
            "name": contact.registered_name or contact.name,
            "phone": contact.phone and formats.phone(contact.phone),
            **{_FIELD + f.key: shown(f, contact.fields.get(f.key)) for f in self.registration},
            "owner": contact.owner.username if contact.owner else "",
            "labels": ", ".join(label.name for label in contact.labels.all()),
            "external_id": contact.external_id,
            "opted_out": contact.opted_out,
        }
        return {name: " ".join(value.split()) for name, value in current.items()}  # one line each

    def clean(self) -> dict[str, Any]:
        self.typed = {
            name: value
            for name, value in self.cleaned_data.items()
            if not name.startswith(_SEEN) and value != self.cleaned_data.get(_SEEN + name, "")
        }
        for name, value in self.typed.items():
            if name in self.checks and (value or name == "phone"):
                try:
                    self.checks[name](value)
                except Invalid as refusal:
                    self.add_error(name, refusal.detail)
        return self.cleaned_data

    def save(self) -> Contact | None:
        """None if it was refused; the form then says why."""
        if not self.is_valid():
            return None
        try:
            return self._edit(self.contact.pk) if self.contact else self._add()
        except Refusal as refusal:
            self.add_error("phone" if "phone" in refusal.code else None, refusal.detail)
            return None

    def _add(self) -> Contact | None:
        phone = self.cleaned_data["phone"]
        contact, is_new = editing.add(phone, self._changes([]), user=self.user)
        if is_new:
            return contact
        self.namesake = contact
        self.add_error("phone", _("Another customer has this phone."))
        return None

    @transaction.atomic
    def _edit(self, contact_id: int) -> Contact | None:
        contact = finding.lock_customer(contact_id, self.user)
        for name, value in self._values_of(contact).items():
            expected = (self.cleaned_data[_SEEN + name], self.typed.get(name))
            if name in self.typed and name != "labels" and value not in expected:
                self._report_overtaken(name, value)
        if self.errors:
            return None
        labels = [label.name for label in contact.labels.all()]
        return editing.edit(contact.pk, self._changes(labels), user=self.user, source="operator")

    def _report_overtaken(self, name: str, value: str) -> None:
        self.data[_SEEN + name] = value  # type: ignore[index]
        words = dict(getattr(self.fields[name], "choices", [])).get(value, value)
        message = _("Not saved: this became “%(value)s” meanwhile. Save again to replace that.")
        self.add_error(name, message % {"value": words})

    def _changes(self, labels_now: list[str]) -> editing.Changes:
        changes: Any = {"fields": {}}
        for name, value in self.typed.items():
            if name.startswith(_FIELD):
                changes["fields"][name.removeprefix(_FIELD)] = value
            else:
                changes[name] = value
        if "labels" in changes:  # those that a colleague added or removed meanwhile stay so
            typed, seen = changes["labels"], self.cleaned_data[f"{_SEEN}labels"]
            added, removed = _only_in(typed, seen), set(map(fold, _only_in(seen, typed)))
            changes["labels"] = [*added, *(n for n in labels_now if fold(n) not in removed)]
        return cast(editing.Changes, changes)


def _only_in(labels: str, others: str) -> list[str]:
    known = set(map(fold, others.split(",")))
    return [name for name in labels.split(",") if fold(name) not in known]
