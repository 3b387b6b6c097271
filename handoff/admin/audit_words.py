"""Puts an audit entry's codes and ids into words. Names are looked up, since rows keep none."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from conversations.models import Contact, Session
from conversations.states import State
from core.models import AuditEntry, Role, User

# By what `external_id` names: a model and its field, or nothing that can be looked up.
ACTIONS: dict[tuple[str, str] | None, dict[str, StrOrPromise]] = {
    ("conversations.Session", "pk"): {
        "SESSION_STARTED": _("Conversation started"),
        "SESSION_TAKEN": _("Conversation taken over"),
        "SESSION_TRANSFERRED": _("Conversation transferred"),
        "SESSION_CLOSED": _("Conversation closed"),
        "SESSION_FORCE_CLOSED": _("Conversation closed by force"),
        "SESSION_NEGLECTED": _("Customer left waiting"),
        "MESSAGE_RESENT": _("Message sent again"),
        "MESSAGE_CANCELLED": _("Queued message cancelled"),
        "SEND_PROBLEM_DISMISSED": _("Sending problem dismissed"),
        "FIELD_CORRECTED": _("Registration corrected"),
        "NOTE_ADDED": _("Note added"),
        "LEAD_VALIDATED": _("Registration validated"),
        "REGISTRATION_RETRIED": _("Registration sent again"),
        "QUOTE_EDITED": _("Quote edited"),
        "QUOTE_DISCOUNTED": _("Discount given"),
        "QUOTE_PRICED": _("Item priced by hand"),
        "QUOTE_SENT": _("Quote sent to the customer"),
        "LOOKUP_RUN": _("Lookup run"),
        "SESSION_ASSIGNED": _("Conversation assigned"),
        "SESSION_SENT_TO_DEPARTMENT": _("Conversation transferred to a department"),
        "SESSION_RETURNED_TO_BOT": _("Conversation returned to the bot"),
        "SESSION_SNOOZED": _("Conversation snoozed"),
        "SESSION_UNSNOOZED": _("Snoozed conversation brought back"),
        "SESSION_LABELLED": _("Labels changed"),
    },
    ("conversations.Contact", "pk"): {
        "NEVER_BOT_MARKED": _("Marked “never the bot”"),
        "NEVER_BOT_UNMARKED": _("Unmarked “never the bot”"),
        "CONTACTS_MERGED": _("Contacts merged"),
        "PERSON_EXPORTED": _("Personal data exported"),
        "PERSON_ERASED": _("Personal data erased"),
        "CONTACT_OPTED_OUT": _("Asked for no more messages"),
        "CONTACT_OPT_OUT_LIFTED": _("Allowed messages again"),
        "CONTACT_ADDED": _("Customer added"),
        "CONTACT_CHANGED": _("Customer record changed"),
        "CONTACT_NOTE_ADDED": _("Note on a customer added"),
        "CONTACT_NOTE_DELETED": _("Note on a customer deleted"),
        "MESSAGE_SENT_BY_API": _("Message sent by a program"),
    },
    ("core.User", "pk"): {"PASSWORD_RESET": _("Password reset by e-mail")},
    ("sac.Account", "seller_id"): {
        "SAC_ACCOUNT_CONNECTED": _("Store connected"),
        "SAC_ACCOUNT_DISCONNECTED": _("Store disconnected"),
        "SAC_AUTO_ANSWER_ON": _("Automatic answers turned on"),
        "SAC_AUTO_ANSWER_OFF": _("Automatic answers turned off"),
    },
    ("sac.KeptAnswer", "pk"): {
        "SAC_KEPT_ANSWER_CHANGED": _("Kept answer changed"),
        "SAC_KEPT_ANSWER_REMOVED": _("Kept answer removed"),
    },
    ("agents.Lookup", "pk"): {
        "LOOKUP_TRIED": _("Lookup tried"),
    },
    None: {
        "TOKEN_ISSUED": _("API token issued"),
        "TOKEN_REVOKED": _("API token revoked"),
        "SECRETS_ROTATED": _("Secrets encrypted again"),
        "COMPANY_IMPORTED": _("Company file imported"),
        "CATALOG_IMPORTED": _("Catalog imported"),
        "JOB_RETRIED": _("Job tried again"),
        "WEBHOOK_ITEM_RETRIED": _("Webhook item tried again"),
        "instructions_drafted": _("Instructions drafted"),
        "instructions_discarded": _("Draft of instructions discarded"),
        "instructions_published": _("Instructions published"),
        "test_case_saved": _("Test saved"),
        "test_case_deleted": _("Test deleted"),
        "test_run_started": _("Tests started"),
        "SAC_ANSWERED": _("Buyer's question answered"),
        "SAC_ANSWER_KEPT": _("Answer kept for reuse"),
        "SAC_QUESTION_DRAFT": _("Answer to a question drafted"),
        "SAC_POST_SALE_DRAFT": _("Post-sale reply drafted"),
        "SAC_DRAFT_EDITED": _("Draft edited"),
        "SAC_DRAFT_APPROVED": _("Draft approved"),
        "SAC_DRAFT_DISCARDED": _("Draft discarded"),
        "SAC_DRAFT_REOPENED": _("Draft reopened"),
        "SAC_DRAFT_SENT": _("Draft sent"),
        "SAC_DRAFT_CONFIRMED": _("Draft confirmed as sent"),
        "SAC_DRAFT_FAILED": _("Draft not sent"),
        "SAC_DRAFT_UNKNOWN": _("Draft sent without confirmation"),
        "SAC_COMPLIANCE_OVERRIDDEN": _("Compliance check overridden"),
        "CLAIM_REVIEW": _("Claim opened for review"),
        "SAC_CLAIM_ACTION": _("Claim action decided"),
        "SAC_CLAIM_ACTION_DONE": _("Claim action carried out"),
        "SAC_CLAIM_ACTION_FAILED": _("Claim action failed"),
        "SAC_CLAIM_ACTION_UNKNOWN": _("Claim action without confirmation"),
        "GAP_DISMISSED": _("Unanswered question dismissed"),
        "CONTACTS_IMPORTED": _("Contacts imported"),
        "CONTACTS_EXPORTED": _("Customers exported"),
        "ANNOUNCEMENTS_DISMISSED": _("Undelivered notices dismissed"),
    },
}
KNOWN = {code: (words, about) for about, codes in ACTIONS.items() for code, words in codes.items()}
BY_HAND = {
    "ADDED": _("%(kind)s: record added"),
    "CHANGED": _("%(kind)s: record changed"),
    "REMOVED": _("%(kind)s: record removed"),
}
PEOPLE = {"user_id": _("team member"), "from_user_id": _("from"), "to_user_id": _("to")}
# Each with the labels of its values. The ids of other rows are for programs, and are not shown.
FACTS: dict[str, tuple[StrOrPromise, dict[str, StrOrPromise]]] = {
    "role": (_("role"), dict(Role.choices)),
    "outcome": (_("outcome"), dict(Session.Outcome.choices)),
    "source": (_("state"), dict(State.choices)),
    "applied": (_("answered automatically"), {}),
    "never_bot": (_("never the bot"), {}),
    "key": (_("field"), {}),
    "code": (_("code"), {}),
    "version": (_("version"), {}),
    "percentage": (_("percentage"), {}),
    "amount": (_("amount"), {}),
    "text": (_("text"), {}),
}
OPT_OUT_FACTS: dict[str, tuple[StrOrPromise, dict[str, StrOrPromise]]] = {
    "scope": (_("opted out"), dict(Contact.OptOut.choices)),
    "source": (
        _("told by"),
        {
            "message": _("the customer's message"),
            "agent": _("the agent"),
            "operator": _("the team"),
            "api": "API",
            "import": _("an imported file"),
            "whatsapp": "WhatsApp",
        },
    ),
}
SERVICES = {
    "new": _("new items"),
    "changed": _("changed items"),
    "deactivated": _("deactivated items"),
}


def action_of(code: str) -> str:
    if code in KNOWN:
        return str(KNOWN[code][0])
    if model := _edited_model(code):
        return BY_HAND[code.rpartition("_")[2]] % {"kind": capfirst(model._meta.verbose_name)}
    return code


def subject_of(entry: AuditEntry) -> str:
    if not entry.external_id:
        return ""
    if model := _edited_model(entry.action):
        return _name(model, "pk", entry.external_id)
    if entry.action in KNOWN and (about := KNOWN[entry.action][1]):
        return _name(apps.get_model(about[0]), about[1], entry.external_id)
    if entry.action.startswith(("SAC_", "CLAIM_")):
        return f"Mercado Livre #{entry.external_id}"
    return f"#{entry.external_id}" if entry.external_id.isdigit() else entry.external_id.title()


def details_of(entry: AuditEntry) -> Iterator[str]:
    data = entry.data
    if model := _edited_model(entry.action):
        yield from (_edit(model, name, data.get("values", {})) for name in data.get("fields", []))
    for key, role in PEOPLE.items():
        if data.get(key):
            yield f"{capfirst(role)}: {_name(User, 'pk', data[key])}"
    facts = OPT_OUT_FACTS if entry.action.startswith("CONTACT_OPT") else FACTS
    for key, (label, choices) in facts.items():
        if data.get(key) not in (None, ""):
            yield f"{capfirst(label)}: {_value(data[key], choices)}"
    if entry.action == "CATALOG_IMPORTED":
        yield from (
            f"{capfirst(label)}: {data.get('counts', {}).get(key, len(data[key]))}"
            for key, label in SERVICES.items()
            if data.get(key)
        )


def _edited_model(code: str) -> type[Model] | None:
    name, _separator, verb = code.rpartition("_")
    models = (model for model in apps.get_models() if model.__name__.upper() == name)
    return next(models, None) if verb in BY_HAND else None


def _name(model: type[Model], field: str, value: object) -> str:
    try:
        row = model._default_manager.filter(**{field: value}).first()
    except (ValueError, ValidationError):
        row = None
    if isinstance(row, Session):
        return str(row.contact)
    return str(row or _("No longer stored"))


def _edit(model: type[Model], name: str, values: dict[str, list[Any]]) -> str:
    field = next((field for field in model._meta.fields if field.name == name), None)
    if field is None:
        return _input_label(model, name)
    label = str(capfirst(field.verbose_name))
    if name not in values:
        return label
    old, new = (_value(value, dict(field.flatchoices)) for value in values[name])
    return f"{label}: {new}" if values[name][0] is None else f"{label}: {old} → {new}"


def _input_label(model: type[Model], name: str) -> str:
    """An input that is not a column, such as one day's hours."""
    form = admin.site.get_model_admin(model).form if admin.site.is_registered(model) else None
    field = getattr(form, "declared_fields", {}).get(name)
    return str(capfirst(field.label)) if field else name


def _value(value: Any, choices: dict[Any, Any]) -> str:
    if isinstance(value, bool):
        return str(_("Yes") if value else _("No"))
    return str(_("(blank)") if value in (None, "") else choices.get(str(value), value))
