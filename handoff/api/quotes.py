"""A conversation's quote, and the lookups about its contact."""

import json
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from agents.lookups.running import Outcome
from conversations.models import Session
from handoff import access
from handoff.actions import consulting, quoting
from handoff.api.base import ErrorSerializer, Input, Route, ShortList, Text, answers
from handoff.api.quote_serializers import ItemSerializer, QuoteSerializer, Stored
from handoff.api.serializers import MessageSerializer, ReplyHeaders
from handoff.api.sessions import IDEMPOTENCY_KEY, MessageRoute
from handoff.quoting import documents, pdf, stored
from handoff.quoting.drafting import Change, Entry


def _amount(about: str) -> fields.DecimalField:
    return fields.DecimalField(11, 2, default=None, allow_null=True, help_text=about)


class Quantity(fields.DecimalField):
    """Only a JSON number: as text, "1.000" is a thousand to a Brazilian and one to a program."""

    def to_internal_value(self, data: Any) -> Decimal:
        if isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Strict(Input):
    """A misspelt key would drop a discount or a quantity, with a 200."""

    def to_internal_value(self, data: Any) -> Any:
        values = super().to_internal_value(data)
        for key in data.keys() - self.fields.keys():
            raise fields.ValidationError({ascii(key)[1:-1][:60]: [_("This key is not known.")]})
        return values


class QuoteStanding(Stored):
    items = ItemSerializer(many=True)
    adjustments = fields.ListField(child=fields.CharField())
    quote = QuoteSerializer(allow_null=True)
    confirmed = QuoteSerializer(allow_null=True, help_text="As the customer said yes to it.")
    version = fields.CharField(help_text="To give when changing or sending it.")


class QuoteEntry(Strict):
    servico = Text(max_length=100)
    quantidade = Quantity(15, 6, default=None, allow_null=True)
    qualification_data = fields.DictField(default=dict)
    price = _amount("Of one unit, for an item that the catalog does not price.")


class QuoteChange(Strict):
    version = Text()
    items = ShortList(child=QuoteEntry())
    adjustments = ShortList(child=Text(), default=list)
    discount_amount = _amount("The operator's own discount, in reais.")
    discount_percent = _amount("Or as a percentage of the lines.")
    reprice = fields.BooleanField(default=False, help_text="Take today's prices for every line.")


class QuoteSending(Strict):
    version = Text()
    format = fields.ChoiceField(["text", "pdf"], default="text")


class LookupQuestion(Input):
    code = Text(max_length=100)
    arguments = fields.DictField(child=fields.CharField(), default=dict)


class LookupAnswer(Stored):
    outcome = fields.CharField(help_text="`found`, `not_found`, `bad_arguments` or `failed`.")
    answer = fields.JSONField(allow_null=True, help_text="The fields that the lookup shows.")


class SessionQuote(Route):
    serializer_class = QuoteStanding

    @extend_schema(responses=answers(QuoteStanding))
    def get(self, request: Request, id: UUID) -> Response:
        """The items and their quote, and what the customer confirmed."""
        return self.one(_standing(access.sessions(self.user).get(pk=id)))

    @extend_schema(request=QuoteChange, responses=answers(QuoteStanding))
    def put(self, request: Request, id: UUID) -> Response:
        """As the owner, replace the items, the adjustments and your discount."""
        body = self.body(QuoteChange)
        entries = [
            Entry(item["servico"], item["quantidade"], item["qualification_data"], item["price"])
            for item in body.pop("items")
        ]
        version = body.pop("version")
        change = Change(entries, **body)
        session = quoting.save_quote(id, user=self.user, change=change, version=version)
        return self.one(_standing(session))


class SendQuote(MessageRoute):
    @extend_schema(
        parameters=[OpenApiParameter(IDEMPOTENCY_KEY, str, OpenApiParameter.HEADER)],
        request=QuoteSending,
        responses=answers(MessageSerializer, 201),
    )
    def post(self, request: Request, id: UUID) -> Response:
        """As the owner, send the quote. A repeated key returns the first message."""
        body = self.body(QuoteSending)
        message = quoting.send_quote(
            id,
            user=self.user,
            version=body["version"],
            as_pdf=body["format"] == "pdf",
            idempotency_key=ReplyHeaders.read(request.headers).get(IDEMPOTENCY_KEY, ""),
        )
        return self.one(message, 201)


class QuotePdf(Route):
    @extend_schema(
        responses={(200, "application/pdf"): OpenApiTypes.BINARY, "4XX": ErrorSerializer}
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The quote as a PDF."""
        sheet = documents.sheet_of(access.sessions(self.user).get(pk=id), self.user)
        return HttpResponse(pdf.render(sheet), content_type="application/pdf")


class RunLookup(Route):
    serializer_class = LookupAnswer

    @extend_schema(request=LookupQuestion, responses=answers(LookupAnswer))
    def post(self, request: Request, id: UUID) -> Response:
        """Run a lookup for this conversation's contact."""
        found = consulting.run_lookup(id, user=self.user, **self.body(LookupQuestion))
        answer = json.loads(found.text) if found.outcome == Outcome.FOUND else None
        return self.one({"outcome": found.outcome, "answer": answer})


def _standing(session: Session) -> dict[str, Any]:
    confirmed = stored.confirmed_quote(session)
    return {
        "items": stored.items_of(session),
        "adjustments": session.adjustments,
        "quote": session.quote,
        "confirmed": confirmed.to_json() if confirmed else None,
        "version": stored.version_of(session),
    }
