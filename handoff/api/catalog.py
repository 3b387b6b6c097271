"""Searching the catalog, and keeping it current from another system."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from agents import catalog, pricing
from agents.catalog.editing import put_item
from agents.models import Service
from agents.models.catalog import validate_extras
from agents.profile import active_services
from core.errors import Invalid
from core.models import Role
from handoff.api.base import Input, Output, Route, ShortList, Text, answers

_PRICING = (
    "`amount`, and optionally `per`, `unit`, `step` and `tiers`, a list of `from` and `amount`."
)


class ItemParameter(Input):
    key = Text(max_length=64)
    question = Text(max_length=500)
    choices = ShortList(child=Text(max_length=500), default=list)


class CatalogItem(Output[Service]):
    code = serializers.CharField()
    name = serializers.CharField()
    aliases = serializers.ListField(child=serializers.CharField())
    description = serializers.CharField()
    category = serializers.CharField()
    price = serializers.SerializerMethodField(help_text="As customers read it.")
    pricing = serializers.SerializerMethodField(help_text=f"What quotes use. {_PRICING}")
    turnaround = serializers.CharField()
    parameters = serializers.SerializerMethodField()
    extras = serializers.DictField(child=serializers.CharField())
    active = serializers.BooleanField()

    def get_price(self, item: Service) -> str:
        return pricing.price_text(item.price, item.pricing)

    def get_pricing(self, item: Service) -> dict[str, Any] | None:
        return pricing.to_data(pricing.in_force(item.price, item.pricing)) or None

    def get_parameters(self, item: Service) -> list[dict[str, Any]]:
        asked = (parameter for parameter in item.parameters.all() if parameter.active)
        return [{"key": p.key, "question": p.question, "choices": p.choices} for p in asked]


class CatalogItemChange(Input):
    code = Text(required=False, help_text="If given, the one in the address.")
    name = Text(required=False, help_text="Needed for a new item.")
    aliases = ShortList(child=Text(max_length=200), required=False)
    description = Text(required=False, allow_blank=True, max_length=20_000)
    category = Text(required=False, allow_blank=True)
    price = serializers.CharField(required=False, allow_blank=True)
    pricing = serializers.DictField(required=False, allow_null=True, help_text=_PRICING)
    turnaround = Text(required=False, allow_blank=True)
    parameters = ShortList(child=ItemParameter(), required=False, max_length=50)
    extras = serializers.DictField(child=serializers.CharField(allow_blank=True), required=False)
    active = serializers.BooleanField(required=False)

    def validate_price(self, price: str) -> str:
        amount = pricing.number_in(price)
        if amount is None and price and not price.strip("0123456789.,-"):
            raise ValidationError(_("This amount is unclear. Write it in full, like R$ 1.234,00."))
        return price if amount is None else pricing.reais(amount)

    def validate_pricing(self, data: dict[str, Any] | None) -> dict[str, Any]:
        return pricing.to_data(pricing.from_data(data)) if data else {}

    def validate_extras(self, extras: dict[str, str]) -> dict[str, str]:
        validate_extras(extras)
        return extras

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # A misspelt key would leave the old price in force, with a 200.
        for key in self.initial_data.keys() - self.fields.keys():
            message = _("“%(value)s” is not one of: %(choices)s.")
            raise ValidationError(
                message % {"value": ascii(key)[1:-1], "choices": ", ".join(self.fields)}
            )
        return attrs


class CatalogQuery(Input):
    q = serializers.CharField(default="", allow_blank=True, max_length=2000)


class Catalog(Route):
    serializer_class = CatalogItem

    @extend_schema(parameters=[CatalogQuery], responses=answers(CatalogItem(many=True)))
    def get(self, request: Request) -> Response:
        """The 20 active items that best match `q`. Without it, all of them, newest first."""
        if not (text := CatalogQuery.read(request.query_params)["q"]):
            return self.page(active_services())
        found = self.get_serializer(catalog.search(text), many=True)
        return Response({"results": found.data, "next": None})


class Item(Route):
    role = Role.SUPERVISOR
    serializer_class = CatalogItem

    @extend_schema(request=CatalogItemChange, responses=answers(CatalogItem) | {201: CatalogItem})
    def put(self, request: Request, code: str) -> Response:
        """Creates the item, or changes the keys that are given. For supervisors."""
        values = self.body(CatalogItemChange)
        if values.pop("code", code) != code or not code.isprintable() or code != code.strip():
            raise Invalid("invalid", _("The code is the one in the address, and cannot change."))
        try:
            item, is_new = put_item(code, values, actor=self.user)
        except ValidationError as error:
            raise serializers.ValidationError(serializers.as_serializer_error(error)) from None
        return self.one(item, 201 if is_new else 200)
