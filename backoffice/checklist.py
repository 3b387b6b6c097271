"""What stands between this installation and its first customer."""

import ipaddress
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.llm.health import model_trouble
from agents.models import RegistrationField, Service, Trace
from agents.profile import Profile, current_profile
from conversations import templating
from conversations.models import Number
from core.admin_base import has_role
from core.models import Company, Role, User
from handoff.models import EGestor, HubSpot, WebhookEndpoint
from sac.models import Account


@dataclass(frozen=True)
class Item:
    key: str
    title: str
    missing: str  # empty once it is done
    page: type[Model] | None = None  # where it is mended; None for the server's environment
    note: str = ""

    @property
    def link(self) -> str:
        if self.page is None or not admin.site.is_registered(self.page):
            return ""
        return reverse(f"admin:{self.page._meta.app_label}_{self.page._meta.model_name}_changelist")


def dashboard(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    if not has_role(request, Role.ADMIN):
        return context
    steps = [_address(), *_company(current_profile()), *_whatsapp(), _engine(), *_team()]
    done = sum(not step.missing for step in steps)
    return context | {"checklist": {"steps": steps, "done": done, "optional": _optional()}}


def _unless(done: object, missing: str) -> str:
    return "" if done else missing


def _naming(message: str, culprits: Iterable[object]) -> str:
    names = ", ".join(map(str, culprits))
    return message % names if names else ""


def _address() -> Item:
    url = urlsplit(settings.PUBLIC_URL)
    host = url.hostname or ""
    try:
        public = ipaddress.ip_address(host).is_global
    except ValueError:
        public = "." in host and not host.endswith((".localhost", ".local", ".internal", ".lan"))
    cause = _(
        "Providers cannot reach %s. On the server, set BALCAO_PUBLIC_URL to an HTTPS address."
    )
    missing = _unless(public and url.scheme == "https", cause % settings.PUBLIC_URL)
    return Item("address", _("Public HTTPS address"), missing, note=settings.PUBLIC_URL)


def _company(profile: Profile) -> list[Item]:
    company = profile.company
    unnamed = _unless(company.name != Company().name, _("Give the company's name."))
    always_open = _unless(
        any(company.business_hours.values()),
        _("Give the business hours. Without them, customers expect a person at any hour."),
    )
    no_service = _unless(
        profile.services or profile.large_catalog, _("Add an item, or import a spreadsheet.")
    )
    no_field = _unless(profile.fields, _("Say what the bot must ask, such as name and e-mail."))
    return [
        Item("company", _("Company and hours"), f"{unnamed} {always_open}".strip(), Company),
        Item("catalog", _("Catalog"), no_service, Service),
        Item("registration", _("Registration fields"), no_field, RegistrationField),
    ]


def _whatsapp() -> list[Item]:
    numbers = list(Number.objects.filter(active=True))
    waits = _unless(numbers, _("It needs a WhatsApp number first."))
    silent = _naming(
        _("Nothing has arrived from %s. Give the provider its webhook address and send a message."),
        (number for number in numbers if not number.last_event_at),
    )
    troubled = " ".join(f"{n}: {n.get_problem_display()}." for n in numbers if n.problem)
    bot_off = _naming(
        _("The bot does not answer every customer on %s. Turn it on when you have tested it."),
        (number for number in numbers if number.bot != Number.Bot.ON),
    )
    cloud = [number for number in numbers if number.provider == Number.Provider.CLOUD]
    no_template = _naming(
        _("Without one, %s cannot write to a customer after 24 hours."),
        (number for number in cloud if not templating.has_approved_template(number)),
    )
    no_number = _unless(numbers, _("Connect a number, by the Cloud API or Evolution API."))
    items = [
        Item("number", _("A WhatsApp number"), no_number, Number),
        Item("events", _("Messages are arriving"), waits or troubled or silent, Number),
        Item("bot", _("Bot turned on"), waits or bot_off, Number),
    ]
    if cloud or not numbers:  # only the Cloud API has templates
        items.append(
            Item("template", _("Approved follow-up template"), waits or no_template, Number)
        )
    return items


def _engine() -> Item:
    note = settings.MODEL or _(
        "Guided mode, with menus. For a model, set BALCAO_MODEL on the server."
    )
    missing = ""
    if trouble := model_trouble(timezone.now()):
        failing = _("The model's latest calls failed: %s") % trouble.cause
        missing = _("Today's token budget is spent.") if trouble.budget_spent else failing
    page = None if not trouble else Company if trouble.budget_spent else Trace
    return Item("engine", _("Model or guided mode"), missing, page, note)


def _team() -> list[Item]:
    team = User.objects.filter(is_active=True)
    staffed = team.exclude(role=Role.ADMIN).exists() or team.count() > 1
    no_operator = _unless(staffed, _("Add the people who will answer customers."))
    by_mail = (
        settings.EMAIL_ENABLED and team.filter(notify_by_email=True).exclude(email="").exists()
    )
    cause, page = _("Add a webhook, or set EMAIL_URL on the server."), WebhookEndpoint
    unheard = _unless(by_mail or page.objects.filter(active=True).exists(), cause)
    notified = Item("notifications", _("A way to be notified"), unheard, page)
    if unheard and settings.EMAIL_ENABLED:
        cause = _("Nobody on the team has an e-mail address with notifications on.")
        notified = Item(notified.key, notified.title, cause, User)
    return [Item("operators", _("Operators"), no_operator, User), notified]


def _optional() -> list[Item]:
    stores = list(Account.objects.filter(active=True))
    no_store = _unless(stores, _("Connect a store to answer its buyers here."))
    cut_off = _naming(_("Reconnect %s."), (store for store in stores if store.is_disconnected))
    unread = next((f"{store}: {store.trouble}" for store in stores if store.trouble), "")
    crm, erp = HubSpot.current(), EGestor.current()
    no_crm = _unless(crm.active and crm.token, _("Connect it to get a deal for each lead."))
    no_erp = _unless(erp.active and erp.personal_token, _("Connect it to register customers."))
    return [
        Item("mercadolivre", "Mercado Livre", no_store or cut_off or unread, Account),
        Item("crm", "CRM (HubSpot)", no_crm, HubSpot),
        Item("erp", "ERP (eGestor)", no_erp, EGestor),
    ]
