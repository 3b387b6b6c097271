"""Working as a team."""

from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from handoff.actions import contact
from handoff.actions.team import teamwork, transfers
from handoff.api.base import LARGEST_ID, ErrorSerializer, Input, Route, ShortList, Text, answers
from handoff.api.serializers import CloseInput, OutcomeInput, SessionSerializer
from handoff.api.sessions import SessionRoute


class TransferInput(Input):
    to = Text(required=False, max_length=150, help_text="An active team member's username.")
    department = Text(required=False, max_length=64, help_text="Instead of `to`: its code.")
    note = Text(required=False, allow_blank=True)
    last_seen_operator = Text(
        required=False,
        allow_blank=True,
        help_text="Refuse if the owner is someone else now. Empty if you saw it waiting.",
    )

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        if ("to" in attrs) == ("department" in attrs):
            raise fields.ValidationError(_("Give either “to” or “department”."))
        return attrs


class ReturnInput(Input):
    last_seen_message_id = fields.IntegerField(
        required=False,
        min_value=0,
        max_value=LARGEST_ID,
        help_text="Refuse if the customer wrote after it.",
    )


class NeverBotInput(Input):
    never_bot = fields.BooleanField()


class SeenSession(Input):
    id = fields.UUIDField()
    unread = fields.IntegerField(required=False, min_value=0, help_text="As you last read it.")


class BulkCloseInput(OutcomeInput):
    sessions = ShortList(child=SeenSession(), max_length=1000)  # closing has a lower limit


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
        """Pass your conversation on. A supervisor may pass anyone's, or a waiting one.

        To a department, the answer is the linked session that waits there.
        """
        asked = self.body(TransferInput)
        transfer = teamwork.transfer if "to" in asked else transfers.to_department
        return self.one(transfer(id, user=self.user, **asked))


class ReturnToBot(SessionRoute):
    @extend_schema(request=ReturnInput, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Give your conversation back to the bot. The answer is the linked session."""
        return self.one(transfers.to_bot(id, user=self.user, **self.body(ReturnInput)))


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
        return self.one(contact.write_first(id, user=self.user))


class NeverBot(SessionRoute):
    @extend_schema(request=NeverBotInput, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Mark or unmark this conversation's contact as one that only people answer."""
        asked = self.body(NeverBotInput)
        return self.one(contact.set_never_bot(id, user=self.user, **asked))
