"""A value of the file, in the shape of its model field. The field's validators do the rest."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from agents import pricing
from agents.lookups import definitions as lookups
from core.models import Department, User
from core.text import fold

_BOOLEANS = {
    **dict.fromkeys(("true", "yes", "on", "sim", "1"), True),
    **dict.fromkeys(("false", "no", "off", "nao", "0"), False),
}


def convert(field: "models.Field[Any, Any]", value: Any) -> Any:
    if field.many_to_many:
        return _members(texts(value or []))
    if value is None:
        # A name left empty, or a `bot`, is a slip to report; other keys return to their default.
        return "" if isinstance(field, models.CharField) else field.get_default()
    if pricing.validate_pricing in field.validators:
        return pricing.to_data(pricing.from_data(value)) if value != {} else {}
    if lookups.validate_headers in field.validators:
        return lookups.headers_from_data(value)
    if lookups.validate_parameters in field.validators:
        lookups.validate_parameters(value)
        return value
    if isinstance(field, models.JSONField):
        items = _mapping(value) if isinstance(field.get_default(), dict) else texts(value)
        for validate in field.validators:  # Django would skip them for an empty list
            validate(items)
        return items
    if not isinstance(value, str):
        raise ValidationError(_("Give a single value. Put quotes around a text with [ ] or { }."))
    if field.related_model is Department:
        return _department(value) if value else None
    if isinstance(field, models.BooleanField):
        if fold(value) not in _BOOLEANS:
            raise ValidationError(_("Write true or false."))
        return _BOOLEANS[fold(value)]
    if field.choices:
        return _choice(value, [str(choice) for choice, _label in field.flatchoices])
    if isinstance(field, models.FloatField | models.DecimalField):
        value = re.sub(r"^(0(?=,)|-?\d+(?=,\d\d?$)),", r"\1.", value)  # 1,5; but 1,500 is unclear
    if isinstance(field, models.FloatField) and field.to_python(value) != field.to_python(value):
        raise ValidationError(_("Give a number."))  # NaN passes every bound
    return field.to_python(value)


def _members(names: list[str]) -> list[User]:
    users = {user.username: user for user in User.objects.all()}
    folded = {name.casefold(): user for name, user in users.items()}
    if unknown := [name for name in names if name.casefold() not in folded]:
        message = _("There is no team member called “%(name)s”. Add them first, with add_operator.")
        raise ValidationError([message % {"name": name} for name in unknown])
    return [users.get(name) or folded[name.casefold()] for name in names]


def _department(code: str) -> Department:
    departments = {department.code: department for department in Department.objects.all()}
    if not departments:
        raise ValidationError(_("There are no departments. List them under “departments:”."))
    return departments.get(code) or departments[_choice(code, list(departments))]


def _choice(value: str, choices: list[str]) -> str:
    # YAML tools rewrite an unquoted on or off as true or false.
    spelled = {"true": "on", "false": "off"}.get(value.lower(), value.lower())
    for choice in choices:
        if choice.lower() in (value.lower(), spelled):
            return choice
    message = _("“%(value)s” is not one of: %(choices)s.")
    raise ValidationError(message % {"value": value, "choices": ", ".join(choices)})


def texts(value: Any) -> list[str]:
    if isinstance(value, str):
        if "," in value:
            raise ValidationError(_("Write a list in brackets, like [a, b]."))
        return [value] if value else []
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValidationError(_("Give a list of texts, none of them empty."))
    return value


def _mapping(value: Any) -> dict[str, str]:
    if not isinstance(value, dict) or any(isinstance(v, list | dict) for v in value.values()):
        raise ValidationError(_("Give “key: text” pairs."))
    return {key: text or "" for key, text in value.items()}
