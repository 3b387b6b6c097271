"""Writes one item, for the API. The admin and the imports share its rules."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Max

from agents.models import ExtraColumn, Parameter, Service
from agents.price_texts import settled
from agents.pricing import in_force, price_text, to_data
from core import audit
from core.models import Company, User
from core.text import fold


def column_names(names: Iterable[str]) -> dict[str, str]:
    """Each name as it is stored, whatever its case and accents. Agents may read no new column."""
    stored = {fold(name): name for name in ExtraColumn.objects.values_list("name", flat=True)}
    found = {}
    for name in names:
        if fold(name) not in stored:
            ExtraColumn.objects.create(name=name.strip(), position=len(stored))
        found[name] = stored.setdefault(fold(name), name.strip())
    return found


def with_extras(stored: dict[str, str], given: dict[str, str]) -> dict[str, str]:
    """An empty text erases its column."""
    names = column_names(given)
    merged = stored | {names[name]: text for name, text in given.items()}
    return {name: text for name, text in merged.items() if text}


def next_position() -> int:
    return int(Service.objects.aggregate(last=Max("position", default=-1))["last"]) + 1


@transaction.atomic
def put_item(code: str, values: dict[str, Any], *, actor: User) -> tuple[Service, bool]:
    """Also says whether the item is new. What `values` lacks stays. Raises ValidationError."""
    Company.objects.select_for_update().get_or_create(pk=1)  # imports and the admin take it too
    item = Service.objects.filter(code=code).first() or Service(code=code, position=next_position())
    is_new, before = item.pk is None, dict(vars(item))
    values = dict(values)
    parameters = values.pop("parameters", None)
    if values.get("price") == price_text(item.price, item.pricing):  # sent back as it was read
        values["price"] = item.price
    if values.get("pricing") == to_data(in_force(item.price, item.pricing)) != {}:
        del values["pricing"]
    values["extras"] = with_extras(item.extras, values.get("extras", {}))
    for name, value in values.items():
        setattr(item, name, value)
    if not {"price", "pricing"} <= values.keys() or item.pricing:
        edited = settled((before["price"], before["pricing"]), item.price, item.pricing)
        # Pricing that was sent is never replaced: if the price contradicts it, that is an error.
        if "pricing" not in values or edited[1] == item.pricing:
            item.price, item.pricing = edited
    item.full_clean()
    changed = [name for name, old in before.items() if getattr(item, name) != old]
    if is_new or changed:
        item.save()
    if parameters is not None and _put_parameters(item, parameters):
        changed.append("parameters")
    if is_new or changed:
        _audit(item, None if is_new else before, changed, actor)
    return item, is_new


def _put_parameters(item: Service, given: list[dict[str, Any]]) -> bool:
    if given == list(item.parameters.filter(active=True).values("key", "question", "choices")):
        return False
    stored = {parameter.key: parameter for parameter in item.parameters.all()}
    item.parameters.update(active=False)
    for position, values in enumerate(given):
        parameter = stored.get(values["key"]) or Parameter(service=item, key=values["key"])
        parameter.question, parameter.choices = values["question"], values["choices"]
        parameter.position, parameter.active = position, True
        parameter.full_clean()
        parameter.save()
    item.save()  # which tells every process, even if no parameter is left
    return True


def _audit(item: Service, before: dict[str, Any] | None, changed: list[str], actor: User) -> None:
    fields = list(dict.fromkeys("price" if name == "pricing" else name for name in changed))
    old = before and price_text(before["price"], before["pricing"])
    values = {"price": [old, price_text(item.price, item.pricing)]} if "price" in fields else {}
    action = "SERVICE_CHANGED" if before else "SERVICE_ADDED"
    audit.record(action, actor=actor, external_id=item.pk, fields=fields, values=values)
