"""The company's customers, for keeping them in step with another system."""

from typing import Any, cast

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from conversations.models import Contact
from core.errors import Invalid
from handoff.api.base import Input, Output, Route, ShortList, Text, answers
from handoff.customers import editing, finding


class ContactSerializer(Output[Contact]):
    id = serializers.IntegerField()
    phone = serializers.CharField(allow_null=True, help_text="Digits, with the country's code.")
    name = serializers.CharField(allow_null=True)
    labels = serializers.ListField(source="labels.all", child=serializers.CharField())
    owner = serializers.CharField(source="owner.username", allow_null=True)
    external_id = serializers.CharField(allow_null=True)
    opted_out = serializers.ChoiceField(Contact.OptOut.values, allow_null=True)
    opted_out_at = serializers.DateTimeField(allow_null=True)

    def get_fields(self) -> dict[str, Any]:
        """A serializer has its own use for an attribute named `fields`."""
        return super().get_fields() | {"fields": serializers.DictField()}


class ContactFilter(Input):
    q = Text(default="", allow_blank=True, help_text="A name, phone, field value or external id.")


class ContactChange(Input):
    phone = Text(required=False, allow_null=True, help_text="In any spelling.")
    name = Text(required=False, allow_blank=True, allow_null=True)
    labels = ShortList(child=Text(), required=False)
    owner = Text(required=False, allow_blank=True, allow_null=True, help_text="A username.")
    external_id = serializers.CharField(required=False, allow_blank=True, allow_null=True)
    opted_out = serializers.ChoiceField(Contact.OptOut.values, required=False, allow_null=True)

    def get_fields(self) -> dict[str, Any]:
        by_key = serializers.DictField(required=False, help_text="By registration field key.")
        return super().get_fields() | {"fields": by_key}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # A misspelt key would be lost, with a 200. What was read may be sent back whole.
        for key in self.initial_data.keys() - {*self.fields, "id", "opted_out_at"}:
            message = _("“%(value)s” is not one of: %(choices)s.")
            choices = ", ".join(self.fields)
            raise Invalid("invalid", message % {"value": key[:64], "choices": choices})
        return {key: "" if value is None else value for key, value in attrs.items()}


class NewContact(ContactChange):
    phone = Text(help_text="In any spelling.")


class ContactList(Route):
    serializer_class = ContactSerializer

    @extend_schema(parameters=[ContactFilter], responses=answers(ContactSerializer(many=True)))
    def get(self, request: Request) -> Response:
        """Customers, newest first."""
        query = ContactFilter.read(request.query_params)["q"]
        return self.page(finding.customers(self.user, query))

    @extend_schema(
        request=NewContact, responses=answers(ContactSerializer) | {201: ContactSerializer}
    )
    def post(self, request: Request) -> Response:
        """Creates the customer with this phone, or adds to their record. It erases nothing."""
        changes = cast(editing.Changes, self.body(NewContact))
        contact, is_new = editing.upsert(changes["phone"], changes, user=self.user)
        return self.one(contact, 201 if is_new else 200)


class ContactDetail(Route):
    serializer_class = ContactSerializer

    @extend_schema(responses=answers(ContactSerializer))
    def get(self, request: Request, id: int) -> Response:
        """One customer. After a merge, either id gives the one that remains."""
        return self.one(finding.customer(id, self.user))

    @extend_schema(request=ContactChange, responses=answers(ContactSerializer))
    def patch(self, request: Request, id: int) -> Response:
        """Changes the keys that are given. Null erases, and lifts an opt-out."""
        changes = cast(editing.Changes, self.body(ContactChange))
        return self.one(editing.edit(id, changes, user=self.user))
