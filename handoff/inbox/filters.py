"""Narrowing any list by channel, reason, operator, department or label."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django_stubs_ext import StrOrPromise

from conversations.models import Label, Number
from core.models import Department, User
from core.reasons import HandoffReason
from handoff.inbox.queues import owned_by
from sac.models import Draft

MERCADO_LIVRE = "mercadolivre"
REASONS = [*HandoffReason.choices, *Draft.Reason.choices]
# Both channels have these, each under a code of its own. The menu lists them once.
DRAFT_REASON_OF: dict[str, str] = {
    HandoffReason.INVALID_OUTPUT: Draft.Reason.PARSE_FAILED,
    HandoffReason.UNCERTAINTY: Draft.Reason.LOW_CONFIDENCE,
}
LISTED_AS = {draft: handoff for handoff, draft in DRAFT_REASON_OF.items()}
NOTHING = Q(pk__in=[])
AN_ID = r"\A[0-9]{1,9}\Z"


class FilterForm(forms.Form):
    channel = forms.RegexField(rf"\A([0-9]{{1,9}}|{MERCADO_LIVRE})\Z")  # a number's id
    reason = forms.ChoiceField(choices=REASONS)
    operator = forms.RegexField(AN_ID)
    department = forms.RegexField(AN_ID)
    label = forms.RegexField(AN_ID)

    def clean_reason(self) -> str:
        reason: str = self.cleaned_data["reason"]
        return LISTED_AS.get(reason, reason)


@dataclass(frozen=True)
class Menu:
    name: str
    label: str
    options: Mapping[str, StrOrPromise]
    chosen: str

    @property
    def chosen_label(self) -> StrOrPromise:
        return self.options.get(self.chosen, _("No longer exists"))


@dataclass(frozen=True)
class Filters:
    channel: str = ""
    reason: str = ""
    operator: str = ""
    department: str = ""
    label: str = ""

    @classmethod
    def of(cls, query: QueryDict) -> "Filters":
        """Only the usable values, so that a mangled link still opens the inbox."""
        form = FilterForm(query)
        form.full_clean()
        return cls(**form.cleaned_data)

    @property
    def chosen(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value}

    def on_sessions(self) -> Q:
        if self.channel == MERCADO_LIVRE:
            return NOTHING
        wanted = _given(
            number=self.channel,
            handoff_reason=self.reason,
            department=self.department,
            labels=self.label,
        )
        return wanted & (owned_by(int(self.operator)) if self.operator else Q())

    def on_drafts(self) -> Q:
        if self.operator or self.label or self.channel not in ("", MERCADO_LIVRE):
            return NOTHING  # a draft has no owner and no label
        reason = DRAFT_REASON_OF.get(self.reason, self.reason)
        return _given(reason=reason, account__department=self.department)

    def menus(self) -> list[Menu]:
        channels: dict[str, StrOrPromise] = {
            str(pk): f"WhatsApp · {instance}"
            for pk, instance in Number.objects.values_list("pk", "instance")
        }
        channels[MERCADO_LIVRE] = "Mercado Livre"
        reasons = {code: label for code, label in REASONS if code not in LISTED_AS}
        team = sorted(User.objects.filter(is_active=True), key=lambda user: str(user).casefold())
        departments = {str(each.pk): each.name for each in Department.objects.all()}
        labels = {str(each.pk): each.name for each in Label.objects.all()}
        menus = [
            Menu("channel", _("Channel"), channels, self.channel),
            Menu("reason", _("Reason"), reasons, self.reason),
            Menu("operator", _("Operator"), {str(u.pk): str(u) for u in team}, self.operator),
            Menu("department", capfirst(_("department")), departments, self.department),
            Menu("label", capfirst(pgettext("tag", "label")), labels, self.label),
        ]
        return [menu for menu in menus if menu.options or menu.chosen]


def _given(**lookups: str) -> Q:
    return Q(**{lookup: value for lookup, value in lookups.items() if value})
