"""Messages that a program, such as an ERP, sends outside any conversation."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from conversations.announcements import accepting
from core.models import Role
from handoff import access
from handoff.api.base import Input, Route, Text, answers
from handoff.api.serializers import AddressedMessageSerializer, ReplyHeaders
from handoff.api.sessions import IDEMPOTENCY_KEY
from handoff.api.templating import TemplateInput


class FilledTemplateInput(TemplateInput):
    # An ERP's order number is as likely to be a number as a text.
    values = fields.DictField(child=fields.CharField(allow_blank=True), default=dict)


class AnnouncementInput(Input):
    instance = Text(max_length=64)  # type: ignore[assignment]
    phone = fields.CharField(max_length=160, help_text="In any spelling.")
    text = Text(required=False, allow_null=True)
    template = FilledTemplateInput(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        text, template = attrs.pop("text", None), attrs.pop("template", None)
        if (text is None) == (template is None):
            raise fields.ValidationError(_("Give either “text” or “template”."))
        return attrs | {"content": accepting.TemplateChoice(**template) if template else text}


class Announce(Route):
    role = Role.SUPERVISOR
    serializer_class = AddressedMessageSerializer

    @extend_schema(
        parameters=[OpenApiParameter(IDEMPOTENCY_KEY, str, OpenApiParameter.HEADER)],
        request=AnnouncementInput,
        responses=answers(AddressedMessageSerializer, 201),
    )
    def post(self, request: Request) -> Response:
        """Send a text or a template to any phone. It opens no conversation. For supervisors."""
        asked = self.body(AnnouncementInput)
        key = ReplyHeaders.read(request.headers).get(IDEMPOTENCY_KEY, "")
        sent = accepting.announce(user=self.user, idempotency_key=key, now=timezone.now(), **asked)
        return self.one(sent, 201)


class MessageDetail(Route):
    serializer_class = AddressedMessageSerializer

    @extend_schema(responses=answers(AddressedMessageSerializer))
    def get(self, request: Request, id: int) -> Response:
        """One message, with its status."""
        return self.one(access.messages(self.user).select_related("contact", "number").get(pk=id))
