"""A conversation's lead in the sales systems."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from core.web.api import OldestFirst
from handoff import access
from handoff.api.base import Output, Route, answers
from handoff.api.serializers import SessionSerializer
from handoff.api.sessions import SessionRoute
from handoff.models import SalesRecord
from handoff.sales import actions


class SalesRecordSerializer(Output[SalesRecord]):
    target = fields.CharField(help_text="`hubspot` or `egestor`.")
    status = fields.CharField(help_text="`pending`, `done` or `failed`.")
    cause = fields.CharField(allow_null=True)
    customer_id = fields.CharField(allow_null=True)
    deal_id = fields.CharField(allow_null=True)


class SalesRecords(Route):
    serializer_class = SalesRecordSerializer
    pagination_class = OldestFirst

    @extend_schema(responses=answers(SalesRecordSerializer(many=True)))
    def get(self, request: Request, id: UUID) -> Response:
        """Where the lead stands in each sales system."""
        return self.page(access.sessions(self.user).get(pk=id).sales_records.all())


class Register(SessionRoute):
    @extend_schema(request=None, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """As the owner, validate and register a lead that the customer did not confirm."""
        self.body()
        return self.one(actions.validate_and_register(id, user=self.user))


class Retry(SessionRoute):
    @extend_schema(request=None, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID, target: str) -> Response:
        """Send the lead again to a sales system where it failed."""
        self.body()
        return self.one(actions.retry(id, user=self.user, target=target))
