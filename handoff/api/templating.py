"""WhatsApp's templates, for when the 24-hour window has closed."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from conversations.templating import approved_templates
from conversations.templating.filling import Layout, layout_of
from core.web.api import OldestFirst
from handoff import access
from handoff.actions import replying
from handoff.api.base import Input, Output, Route, Text, answers
from handoff.api.serializers import MessageSerializer, ReplyHeaders
from handoff.api.sessions import IDEMPOTENCY_KEY, MessageRoute


class TemplateSerializer(Output[Layout]):
    name = fields.CharField(source="template.name")
    language = fields.CharField(source="template.language")
    category = fields.CharField(source="template.category", allow_null=True)
    text = fields.CharField(help_text="Header, body and footer, with their variables.")
    variables = fields.SerializerMethodField(help_text="The keys that `values` must have.")
    unavailable = fields.CharField(allow_null=True, help_text="Why it cannot be sent from here.")

    def get_variables(self, layout: Layout) -> list[str]:
        return [variable.key for variable in layout.variables]


class TemplateInput(Input):
    name = Text(max_length=512)
    language = Text(max_length=16)
    values = fields.DictField(child=Text(allow_blank=True), default=dict)


class Templates(Route):
    serializer_class = TemplateSerializer
    pagination_class = OldestFirst

    @extend_schema(responses=answers(TemplateSerializer(many=True)))
    def get(self, request: Request, id: UUID) -> Response:
        """The approved templates of this conversation's number."""
        page = self.paginate_queryset(
            approved_templates(access.sessions(self.user).get(pk=id).number)
        )
        layouts = [layout_of(template) for template in page or []]
        return self.get_paginated_response(self.get_serializer(layouts, many=True).data)


class SendTemplate(MessageRoute):
    @extend_schema(
        parameters=[OpenApiParameter(IDEMPOTENCY_KEY, str, OpenApiParameter.HEADER)],
        request=TemplateInput,
        responses=answers(MessageSerializer, 201),
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Send a template as the owner, whether or not the window has closed."""
        asked = self.body(TemplateInput)
        key = ReplyHeaders.read(request.headers).get(IDEMPOTENCY_KEY, "")
        sent = replying.reply_with_template(id, user=self.user, idempotency_key=key, **asked)
        return self.one(sent, 201)
