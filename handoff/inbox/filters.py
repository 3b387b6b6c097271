"""Narrowing any list by channel, reason or operator."""

from dataclasses import asdict, dataclass

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from conversations.models import Number
from core.models import User
from core.reasons import HandoffReason
from handoff.inbox.queues import owned_by
from sac.models import Draft

MERCADO_LIVRE = "mercadolivre"
REASONS = [*HandoffReason.choices, *Draft.Reason.choices]
NOTHING = Q(pk__in=[])


class FilterForm(forms.Form):
    channel = forms.RegexField(rf"\A([0-9]{{1,9}}|{MERCADO_LIVRE})\Z")  # a number's id
    reason = forms.ChoiceField(choices=REASONS)
    operator = forms.RegexField(r"\A[0-9]{1,9}\Z")


@dataclass(frozen=True)
class Menu:
    name: str
    label: str
    options: dict[str, StrOrPromise]
    chosen: str

    @property
    def chosen_label(self) -> StrOrPromise:
        return self.options.get(self.chosen, self.chosen)


@dataclass(frozen=True)
class Filters:
    channel: str = ""
    reason: str = ""
    operator: str = ""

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
        channel = Q(number=self.channel) if self.channel else Q()
        reason = Q(handoff_reason=self.reason) if self.reason else Q()
        return channel & reason & (owned_by(int(self.operator)) if self.operator else Q())

    def on_drafts(self) -> Q:
        if self.operator or self.channel not in ("", MERCADO_LIVRE):  # a draft has no owner
            return NOTHING
        return Q(reason=self.reason) if self.reason else Q()

    def menus(self) -> list[Menu]:
        channels: dict[str, StrOrPromise] = {
            str(pk): f"WhatsApp · {instance}"
            for pk, instance in Number.objects.values_list("pk", "instance")
        }
        channels[MERCADO_LIVRE] = "Mercado Livre"
        team = sorted(User.objects.filter(is_active=True), key=lambda user: str(user).casefold())
        return [
            Menu("channel", _("Channel"), channels, self.channel),
            Menu("reason", _("Reason"), dict(REASONS), self.reason),
            Menu("operator", _("Operator"), {str(u.pk): str(u) for u in team}, self.operator),
        ]
