"""The file's sections. A model's editable fields are its keys, so a new field needs no line."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db import models

from agents.catalog.editing import with_extras
from agents.models import (
    Adjustment,
    Article,
    ExtraColumn,
    Lookup,
    Parameter,
    RegistrationField,
    Service,
)
from conversations.models import Number
from core.auth.tokens import digest_of
from core.models import Company, Department
from handoff.models import CannedReply, EGestor, HubSpot, ViaCep, WebhookEndpoint
from sac.models import Account, Application

Fields = Mapping[str, "models.Field[Any, Any]"]


@dataclass(frozen=True)
class Section:
    model: type[models.Model]
    fields: Fields  # by their keys in the file
    # The key that tells a list's entries apart. A section without one is a table of settings.
    identity: str = ""
    children: Mapping[str, "Section"] = field(default_factory=dict)
    parent: str = ""  # the foreign key to the entry that holds this list
    # Rules of the section's own: given the stored row and the file's values, it amends the values.
    adjust: Callable[[Any, dict[str, Any]], None] | None = None
    # For an identity that holds a credential: the key that stands for it in an export.
    alias: str = ""


def fields_of(model: type[models.Model], *hidden: str) -> Fields:
    """The editable fields, the model's own before inherited ones, and the named other ones."""
    fields = [
        f
        for f in (*model._meta.fields, *model._meta.many_to_many)
        if f.name in hidden
        or (f.editable and not (f.primary_key or f.is_relation or f.name == "position"))
    ]
    return {f.name: f for f in sorted(fields, key=lambda f: f.name == "active")}


def entries(model: type[models.Model], identity: str, *hidden: str, **options: Any) -> Section:
    return Section(model, fields_of(model, *hidden), identity, **options)


def settings(model: type[models.Model], **children: Section) -> Section:
    return Section(model, fields_of(model), children=children)


def _ask_for_the_request_every_time(row: RegistrationField, values: dict[str, Any]) -> None:
    values.setdefault("per_request", row.key == "descricao_solicitacao")


def _declare_extra_columns(row: Service, values: dict[str, Any]) -> None:
    if values.get("extras"):
        values["extras"] = with_extras({}, values["extras"])


def _use_refresh_token_once(account: Account, values: dict[str, Any]) -> None:
    token = values.pop("refresh_token", "")
    if token and digest_of(token) != account.imported_token_digest:
        values.update(refresh_token=token, imported_token_digest=digest_of(token))
        values.update(access_token="", needs_reconnect=False)


_rest = dict(fields_of(Company))
_IDENTITY = ("name", "timezone", "about", "sells", "business_hours", "holidays", "handoff_rules")
_company = {name: _rest.pop(name) for name in _IDENTITY}
_texts = {n.removeprefix("text_"): _rest.pop(n) for n in list(_rest) if n.startswith("text_")}
_top_level = {name: _rest.pop(name) for name in ("segments", "intents")}

FILE = Section(
    Company,
    _top_level,
    children={
        "company": Section(Company, _company),
        "policy": Section(Company, _rest),
        "texts": Section(Company, _texts),
        "extra_columns": entries(ExtraColumn, "name"),
        "services": entries(
            Service,
            "code",
            adjust=_declare_extra_columns,
            children={"parameters": entries(Parameter, "key", parent="service")},
        ),
        "adjustments": entries(Adjustment, "code"),
        "registration": entries(RegistrationField, "key", adjust=_ask_for_the_request_every_time),
        "knowledge": entries(Article, "code"),
        "lookups": entries(Lookup, "code"),
        "canned_replies": entries(CannedReply, "shortcut"),
        "departments": entries(Department, "code", "members"),  # before the lists that name one
        "whatsapp": entries(Number, "instance", "department"),
        "mercadolivre": settings(
            Application,
            accounts=entries(
                Account, "seller_id", "refresh_token", "department", adjust=_use_refresh_token_once
            ),
        ),
        "hubspot": settings(HubSpot),
        "egestor": settings(EGestor),
        "viacep": settings(ViaCep),
        "webhooks": entries(WebhookEndpoint, "url", "department", alias="stored"),
    },
)


def alias_of(row: models.Model) -> str:
    """Names a stored row without its credential, such as `hooks.example.com/1`."""
    return f"{row}/{row.pk}"
