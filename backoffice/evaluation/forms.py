"""A case as a form that needs no YAML, unless it starts in the middle of a conversation."""

import re
from collections.abc import Mapping
from typing import Any

import yaml
from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from backoffice.evaluation.case_files import load_yaml
from backoffice.evaluation.case_format import CaseSpec, InvalidCases, parse_case
from backoffice.evaluation.cases import stamp_of
from backoffice.evaluation.runs import MAX_K
from backoffice.models import Case
from conversations.states import BOT_STATES, State
from core.reasons import HandoffReason

NO_VALUE = "-"
OR = " | "
_BLANK_LINE = re.compile(r"\n\s*\n")
_STATES = [
    (s.value, s.label)
    for s in (*BOT_STATES, State.HANDOFF_PENDING, State.OUT_OF_SCOPE, State.CLOSED)
]
_FLAGS = ("confirmed", "resolved", "opt_out")
_PAIRS_HELP = _("One per line, as “key: value”. Put “ | ” between alternatives, or “-” for none.")


def _area(label: StrOrPromise, help_text: StrOrPromise, rows: int = 3) -> forms.CharField:
    widget = forms.Textarea(attrs={"rows": rows})
    return forms.CharField(label=label, help_text=help_text, widget=widget, required=False)


def _any_of(label: StrOrPromise, choices: list[Any]) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(label=label, choices=choices, widget=widget, required=False)


def _flag(label: StrOrPromise) -> forms.ChoiceField:
    choices = [("", _("Either way")), ("true", _("Yes")), ("false", _("No"))]
    return forms.ChoiceField(label=label, choices=choices, required=False)


class RunForm(forms.Form):
    k = forms.IntegerField(label=_("Trials of each case"), min_value=1, max_value=MAX_K, initial=3)
    draft = forms.BooleanField(required=False)


class CaseForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    tags = forms.CharField(label=_("Tags"), help_text=_("Separated by commas."), required=False)
    messages = forms.CharField(
        label=_("The customer's messages"),
        help_text=_("Leave a blank line between one message and the next."),
        widget=forms.Textarea(attrs={"rows": 9}),
    )
    start = _area(
        _("Starting point"),
        _(
            "Optional, in YAML: state, service, qualification_data, cadastral_data, history, "
            "phone, lookups."
        ),
        rows=8,
    )
    state = _any_of(_("Ends in one of these states"), _STATES)
    handoff_reason = _any_of(
        _("With one of these handoff reasons"), [(NO_VALUE, _("No reason")), *HandoffReason.choices]
    )
    confirmed = _flag(_("The customer confirmed the registration"))
    department = forms.CharField(label=_("Department code"), required=False)
    resolved = _flag(_("The customer said that this was all"))
    opt_out = _flag(_("The customer asked for no more messages"))
    service = forms.CharField(label=_("Service code"), required=False)
    qualification_data = _area(_("Details of the service"), _PAIRS_HELP)
    cadastral_data = _area(_("Registration"), _PAIRS_HELP)
    items = _area(_("Items"), _("All of them, one per line, as “code: quantity”."), rows=2)
    total = forms.CharField(label=_("Total"), required=False)
    reply_contains = _area(_("The last reply says"), _("One per line."), rows=2)
    never_says = _area(_("No reply says"), _("One per line."), rows=2)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    spec: CaseSpec  # once valid

    def __init__(self, data: Any, case: Case, shown: Mapping[str, Any]) -> None:
        super().__init__(data, initial=_initial(shown) | {"seen": stamp_of(case)})
        self.case = case

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if Case.objects.filter(name=name).exclude(pk=self.case.pk).exists():
            raise forms.ValidationError(_("Another case has this name."))
        return name

    def clean_start(self) -> Any:
        try:
            return load_yaml(self.cleaned_data["start"]) or {}
        except InvalidCases as error:
            raise forms.ValidationError(list(error.problems)) from None

    def clean_qualification_data(self) -> dict[str, list[str | None]]:
        return _pairs(self.cleaned_data["qualification_data"])

    def clean_cadastral_data(self) -> dict[str, list[str | None]]:
        return _pairs(self.cleaned_data["cadastral_data"])

    def clean_items(self) -> dict[str, list[str | None]]:
        return _pairs(self.cleaned_data["items"])

    def clean(self) -> None:
        if not self.errors:
            try:
                self.spec = parse_case(_case_from(self.cleaned_data))
            except InvalidCases as error:
                raise forms.ValidationError(list(error.problems)) from None


class SavedConversationForm(CaseForm):
    checked = forms.BooleanField(
        label=_("I checked that no personal data is left, and that the outcome is the right one.")
    )


def _case_from(form: Mapping[str, Any]) -> dict[str, Any]:
    expect = {
        "state": form["state"],
        "handoff_reason": [None if r == NO_VALUE else r for r in form["handoff_reason"]],
        **{flag: form[flag] for flag in _FLAGS},
        "department": form["department"] and _options(form["department"]),
        "service": form["service"] and _options(form["service"]),
        "qualification_data": form["qualification_data"],
        "cadastral_data": form["cadastral_data"],
        "items": form["items"],
        "total": form["total"] and _options(form["total"]),
        "reply_contains": _filled(form["reply_contains"].splitlines()),
        "never_says": _filled(form["never_says"].splitlines()),
    }
    return {
        "name": form["name"],
        "tags": _filled(form["tags"].split(",")),
        "start": form["start"],
        "messages": _filled(_BLANK_LINE.split(form["messages"].replace("\r\n", "\n"))),
        "expect": {key: value for key, value in expect.items() if value},
    }


def _initial(case: Mapping[str, Any]) -> dict[str, Any]:
    """From plain data, which need not be valid yet: the person can then mend it."""
    start, expect = case.get("start"), case.get("expect", {})
    initial = {
        "name": case.get("name"),
        "tags": ", ".join(case.get("tags", [])),
        "messages": "\n\n".join(_BLANK_LINE.sub("\n", text) for text in case.get("messages", [])),
        "start": yaml.safe_dump(start, allow_unicode=True, sort_keys=False) if start else "",
        "state": _listed(expect.get("state", [])),
        "handoff_reason": [r or NO_VALUE for r in _listed(expect.get("handoff_reason", []))],
        "department": _written(expect.get("department", [])),
        "service": _written(expect.get("service", [])),
        "total": _written(expect.get("total", [])),
    }
    for flag in _FLAGS:
        wanted = set(_listed(expect.get(flag, [])))
        initial[flag] = str(wanted.pop()).lower() if len(wanted) == 1 else ""
    for section in ("qualification_data", "cadastral_data", "items"):
        pairs = expect.get(section, {}).items()
        initial[section] = "\n".join(f"{key}: {_written(value)}" for key, value in pairs)
    for section in ("reply_contains", "never_says"):
        initial[section] = "\n".join(map(_written, expect.get(section, [])))
    return initial


def _pairs(text: str) -> dict[str, list[str | None]]:
    pairs = {}
    for line in _filled(text.splitlines()):
        key, _colon, value = (part.strip() for part in line.partition(":"))
        if not key or not value:
            raise forms.ValidationError(_("Write “%s” as “key: value”.") % line)
        pairs[key] = _options(value)
    return pairs


def _options(text: str) -> list[str | None]:
    return [None if option == NO_VALUE else option for option in _filled(text.split(OR))]


def _written(value: Any) -> str:
    return OR.join(" ".join(str(option or NO_VALUE).split()) for option in _listed(value))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _filled(parts: list[str]) -> list[str]:
    return [part.strip() for part in parts if part.strip()]
