"""Working as a team."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from handoff import contact_actions, teamwork
from handoff.api.base import ErrorSerializer, Input, Route, Text, answers
from handoff.api.serializers import CloseInput, OutcomeInput, SessionSerializer
from handoff.api.sessions import SessionRoute


class TransferInput(Input):
    to = Text(max_length=150, help_text="An active team member's username.")
    note = Text(required=False, allow_blank=True)
    last_seen_operator = Text(required=False, help_text="Refuse if the owner is someone else now.")


class NeverBotInput(Input):
    never_bot = fields.BooleanField()


class SeenSession(Input):
    id = fields.UUIDField()
    unread = fields.IntegerField(required=False, min_value=0, help_text="As you last read it.")


class BulkCloseInput(OutcomeInput):
    sessions = SeenSession(many=True)


class SkippedSerializer(ErrorSerializer):
    id = fields.UUIDField()


class BulkResultSerializer(fields.Serializer[None]):
    closed = fields.ListField(child=fields.UUIDField())
    skipped = SkippedSerializer(many=True)


class TakeNext(SessionRoute):
    @extend_schema(request=None, responses=answers(SessionSerializer))
    def post(self, request: Request) -> Response:
        """Take the waiting conversation that is due first."""
        self.body()
        return self.one(teamwork.take_next(user=self.user))


class Transfer(SessionRoute):
    @extend_schema(request=TransferInput, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Pass your conversation to a colleague. A supervisor may pass anyone's."""
        return self.one(teamwork.transfer(id, user=self.user, **self.body(TransferInput)))


class TakeAndClose(SessionRoute):
    @extend_schema(request=CloseInput, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Close a conversation that nobody else holds."""
        return self.one(teamwork.take_and_close(id, user=self.user, **self.body(CloseInput)))


class BulkClose(Route):
    serializer_class = BulkResultSerializer

    @extend_schema(request=BulkCloseInput, responses=answers(BulkResultSerializer))
    def post(self, request: Request) -> Response:
        """Take and close several. One that is refused holds up no other."""
        asked = self.body(BulkCloseInput)
        seen = {row["id"]: row.get("unread") for row in asked.pop("sessions")}
        result = teamwork.close_many(seen, user=self.user, **asked)
        skipped = [
            {"id": pk, "code": r.code, "detail": r.detail} for pk, r in result.skipped.items()
        ]
        return self.one({"closed": result.closed, "skipped": skipped})


class WriteFirst(SessionRoute):
    @extend_schema(request=None, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Open a conversation of your own with this one's contact, or get their active one."""
        self.body()
        return self.one(contact_actions.write_first(id, user=self.user))


class NeverBot(SessionRoute):
    @extend_schema(request=NeverBotInput, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Mark or unmark this conversation's contact as one that only people answer."""
        asked = self.body(NeverBotInput)
        return self.one(contact_actions.set_never_bot(id, user=self.user, **asked))
