"""Snoozing and labelling."""

from datetime import datetime
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from conversations.models import Session
from handoff.actions import labelling, snoozing
from handoff.api.base import LARGEST_ID, Input, Route, ShortList, Text, answers
from handoff.api.serializers import SessionSerializer
from handoff.api.sessions import SessionRoute


class Moment(fields.DateTimeField):
    """`DateTimeField` crashes on a local time at the end of the year 9999."""

    def enforce_timezone(self, value: datetime) -> datetime:
        try:
            return super().enforce_timezone(value)
        except OverflowError:
            self.fail("overflow")


class SnoozeInput(Input):
    until = Moment(allow_null=True, help_text="Null brings it back now.")
    last_seen_message_id = fields.IntegerField(
        required=False, allow_null=True, min_value=0, max_value=LARGEST_ID
    )


class SnoozedSerializer(SessionSerializer):
    outlasts_window = fields.SerializerMethodField()

    def get_outlasts_window(self, session: Session) -> bool:
        """Whether WhatsApp will take only a template by then."""
        return snoozing.outlasts_window(session)


class LabelsInput(Input):
    labels = ShortList(child=Text())
    last_seen_labels = ShortList(
        child=Text(), required=False, help_text="Apply only the difference from these."
    )


class Snooze(Route):
    serializer_class = SnoozedSerializer

    @extend_schema(request=SnoozeInput, responses=answers(SnoozedSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Put your conversation aside until a time, or until the customer writes."""
        return self.one(snoozing.snooze(id, user=self.user, **self.body(SnoozeInput)))


class Labels(SessionRoute):
    @extend_schema(request=LabelsInput, responses=answers(SessionSerializer))
    def put(self, request: Request, id: UUID) -> Response:
        """Replace the conversation's labels. A new name creates its label."""
        return self.one(labelling.set_labels(id, user=self.user, **self.body(LabelsInput)))
