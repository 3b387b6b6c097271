from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.dates import WEEKDAYS as WEEKDAY_NAMES
from django.utils.functional import lazy
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextInputWidget

from core import hours
from core.admin_base import RoleAdmin
from core.forms import CompanyDataForm
from core.models import Company
from core.reasons import HandoffReason

# Model fields that are mappings, shown as one input for each key.
MAPPINGS: dict[str, dict[str, Any]] = {
    "business_hours": dict(zip(hours.WEEKDAYS, WEEKDAY_NAMES.values(), strict=True)),
    "handoff_rules": dict(HandoffReason.choices),
}


def _validate_spans(text: str) -> None:
    try:
        hours.parse_spans(text)
    except ValueError:
        message = _("Write the hours in order, like 08:00-12:00, 13:00-17:00.")
        raise ValidationError(message) from None


def _inputs(mapping: str, **options: Any) -> dict[str, forms.Field]:
    return {
        f"{mapping}_{key}": forms.CharField(
            label=label, required=False, widget=UnfoldAdminTextInputWidget, **options
        )
        for key, label in MAPPINGS[mapping].items()
    }


HOURS = _inputs("business_hours", validators=[_validate_spans])
RULES = _inputs("handoff_rules")


class MappingsForm(CompanyDataForm):
    mappings: tuple[str, ...] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for mapping in self.mappings:
            stored = getattr(self.instance, mapping)
            self.initial.update({f"{mapping}_{key}": text for key, text in stored.items()})

    def save(self, commit: bool = True) -> Any:
        for mapping in self.mappings:
            texts = {key: self.cleaned_data[f"{mapping}_{key}"] for key in MAPPINGS[mapping]}
            setattr(self.instance, mapping, {key: text for key, text in texts.items() if text})
        return super().save(commit)


class CompanyForm(MappingsForm):
    mappings = tuple(MAPPINGS)

    class Meta:
        help_texts = {
            "timezone": _("Such as America/Sao_Paulo or America/Manaus."),
            "about": _("What the company does, in a few sentences. The agents read it."),
            "sells": _("What the catalog's items are called, for customers and for the team."),
            "holidays": _("Dates like 2030-12-24, or “national” for Brazil's holidays."),
            "segments": _("The kinds of customer that the company serves."),
            "intents": _("What a customer may want. Keep “servico”, which starts a request."),
            "text_after_hours": _("{when} becomes the next opening time."),
            "text_invalid_fields": _("{fields} becomes the names of the fields."),
            "text_please_write": _("Sent once. After a second voice note, a person is called."),
            "text_waiting": _("{position} becomes the customer's place in the queue."),
            "text_expected_wait": _("Added to the text above. {wait} becomes “10 minutos”."),
            "text_nudge": _("Do not ask a question: a “sim” would answer the bot's last one."),
            "queue_notice_seconds": _("Only if they wrote meanwhile. It doubles each time."),
            "nudge_seconds": _("Sent once, within business hours. Blank means never."),
            "thanks_seconds": _("Within this time, bare thanks opens no new conversation."),
            "burst_seconds": _("Messages sent within this time get one answer."),
            "llm_timeout_seconds": _("After this, the conversation goes to a person."),
            "renotify_seconds": _("How often the team is reminded of a waiting customer."),
            "neglect_seconds": _("How long an operator may leave a customer without an answer."),
            "idle_seconds": _("How long the bot waits for a silent customer. 86400 is one day."),
            "max_bot_turns": _("Stops an endless exchange with another bot."),
            "cached_token_price": _("If blank, cached tokens cost the same as other input."),
            "currency": _("Of these prices, such as USD or BRL. Nothing is converted."),
            "daily_token_budget": _(
                "Input plus output. Past it, people answer until midnight. Blank means no limit."
            ),
        }


CompanyForm.declared_fields.update(HOURS | RULES)


def _tab(title: Any, description: Any, *fields: str) -> Any:
    padded = description and lazy(format_html, SafeString)(
        '<p class="px-3 pt-3">{}</p>', description
    )
    return title, {"classes": ["tab"], "description": padded, "fields": fields}


def _named(prefix: str = "", suffix: str = "") -> list[str]:
    names = (field.name for field in Company._meta.fields)
    return [name for name in names if name.startswith(prefix) and name.endswith(suffix)]


@admin.register(Company)
class CompanyAdmin(RoleAdmin):
    add_role = None
    form = CompanyForm
    fieldsets = [
        _tab(_("Company"), "", "name", "about", "sells", "segments", "intents"),
        _tab(
            _("Hours"),
            _(
                "When people answer, like 08:00-12:00, 13:00-17:00. A blank day is closed; "
                "with every day blank, the company is always open."
            ),
            "timezone",
            *HOURS,
            "holidays",
        ),
        _tab(
            _("Handoff rules"),
            _("For each reason, one optional sentence on when the agents should call a person."),
            *RULES,
        ),
        _tab(_("Fixed replies"), _("What customers read at these moments."), *_named("text_")),
        _tab(
            _("Limits"),
            _("The defaults suit most companies. Times are in seconds."),
            *_named(suffix="_seconds"),
            "context_requests",
            "max_bot_turns",
            "ask_rating",
        ),
        _tab(
            _("Model costs"),
            _("Copy the prices from your model's provider. They apply to calls from now on."),
            *_named(suffix="_token_price"),
            "currency",
            "daily_token_budget",
        ),
        _tab(
            _("Retention"),
            _("What is older than this is deleted for good, within hours. Blank means never."),
            *_named("keep_"),
        ),
    ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """There is one company, so its list is its page."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        company, _created = Company.objects.get_or_create(pk=1)
        return redirect("admin:core_company_change", company.pk)
