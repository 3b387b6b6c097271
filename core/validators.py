"""Checks of the company's structured fields, shared by the admin and the import."""

import zoneinfo
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from core import hours
from core.reasons import HandoffReason


def zone(value: str) -> None:
    if value not in zoneinfo.available_timezones():
        raise ValidationError(_("Unknown time zone. Use a name like America/Sao_Paulo."))


def business_hours(value: object) -> None:
    if not isinstance(value, dict):
        raise ValidationError(_("Give the hours by weekday."))
    for day, spans in value.items():
        if day not in hours.WEEKDAYS:
            message = _("“%(value)s” is not one of: %(choices)s.")
            raise ValidationError(message % {"value": day, "choices": ", ".join(hours.WEEKDAYS)})
        try:
            hours.parse_spans(str(spans))
        except ValueError:
            message = _("%(day)s: write the hours in order, like 08:00-12:00, 13:00-17:00.")
            raise ValidationError(message % {"day": day}) from None


def holidays(value: object) -> None:
    try:
        hours.parse_holidays(value)
    except (TypeError, ValueError):
        raise ValidationError(_("List dates like 2030-12-24, or “national”.")) from None


def handoff_rules(value: object) -> None:
    if not isinstance(value, dict) or not all(isinstance(rule, str) for rule in value.values()):
        raise ValidationError(_("Give one sentence for each reason."))
    for reason in value.keys() - HandoffReason.values:
        message = _("“%(value)s” is not one of: %(choices)s.")
        choices = ", ".join(HandoffReason.values)
        raise ValidationError(message % {"value": reason, "choices": choices})


def names(value: object) -> None:
    if not isinstance(value, list) or not all(isinstance(v, str) and v.strip() for v in value):
        raise ValidationError(_("Give a list of texts, none of them empty."))


def intents(value: list[str]) -> None:
    names(value)
    if "servico" not in value:
        raise ValidationError(_("The list needs “servico”, the intent that starts a request."))


def http_url(value: str) -> None:
    """Unlike Django's URL validator, it accepts a container's bare host name."""
    try:
        parts = urlsplit(value)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or any(character.isspace() for character in value):
        raise ValidationError(_("Give an address that starts with http:// or https://."))
