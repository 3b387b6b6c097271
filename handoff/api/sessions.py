"""Reading conversations and acting on them."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from conversations.models import Message, Session
from conversations.selectors import sessions_of
from core.api import NewestFirst, OldestFirst
from core.models import Role
from handoff import actions
from handoff.api import serializers
from handoff.api.base import Route, answers
from handoff.api.serializers import MessageSerializer, SessionSerializer, TransitionSerializer

IDEMPOTENCY_KEY = "Idempotency-Key"


class NewestSessionFirst(NewestFirst):
    ordering = ("-created_at", "-id")


class SessionRoute(Route):
    serializer_class = SessionSerializer


class SessionList(SessionRoute):
    pagination_class = NewestSessionFirst

    @extend_schema(
        parameters=[serializers.SessionFilter], responses=answers(SessionSerializer(many=True))
    )
    def get(self, request: Request) -> Response:
        """Conversations, newest first."""
        wanted = serializers.SessionFilter.read(request.query_params)
        rows = sessions_of(wanted["contact"]) if "contact" in wanted else Session.objects.all()
        if "state" in wanted:
            rows = rows.filter(state=wanted["state"])
        if "instance" in wanted:
            rows = rows.filter(whatsapp_instance=wanted["instance"])
        return self.page(rows.select_related("contact", "operator"))


class SessionDetail(SessionRoute):
    @extend_schema(responses=answers(SessionSerializer))
    def get(self, request: Request, id: UUID) -> Response:
        """One conversation."""
        return self.one(Session.objects.select_related("contact", "operator").get(pk=id))


class Takeover(SessionRoute):
    @extend_schema(request=None, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Become the conversation's owner, and silence the bot."""
        self.body()
        return self.one(actions.take_over(id, user=self.user))


class Close(SessionRoute):
    @extend_schema(request=serializers.CloseInput, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Close a conversation of your own."""
        return self.one(actions.close(id, user=self.user, **self.body(serializers.CloseInput)))


class ForceClose(SessionRoute):
    role = Role.ADMIN

    @extend_schema(request=serializers.ForceCloseInput, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Close from any active state. For admins, and audited."""
        reason = self.body(serializers.ForceCloseInput)["reason"]
        return self.one(actions.force_close(id, user=self.user, reason=reason))


class Transitions(Route):
    serializer_class = TransitionSerializer
    pagination_class = OldestFirst

    @extend_schema(responses=answers(TransitionSerializer(many=True)))
    def get(self, request: Request, id: UUID) -> Response:
        """The changes of state, oldest first."""
        return self.page(Session.objects.get(pk=id).transitions.select_related("user"))


class MessageRoute(Route):
    serializer_class = MessageSerializer


class Messages(MessageRoute):
    pagination_class = OldestFirst

    @extend_schema(responses=answers(MessageSerializer(many=True)))
    def get(self, request: Request, id: UUID) -> Response:
        """The thread, oldest first."""
        messages = Session.objects.get(pk=id).messages
        return self.page(messages.select_related("operator", "attachment"))

    @extend_schema(
        parameters=[OpenApiParameter(IDEMPOTENCY_KEY, str, OpenApiParameter.HEADER)],
        request=serializers.ReplyInput,
        responses=answers(MessageSerializer, 201),
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Reply as the owner. A repeated key returns the first message."""
        text = self.body(serializers.ReplyInput)["text"]
        key = serializers.ReplyHeaders.read(request.headers).get(IDEMPOTENCY_KEY, "")
        return self.one(actions.reply(id, user=self.user, text=text, idempotency_key=key), 201)


class Resend(MessageRoute):
    @extend_schema(request=None, responses=answers(MessageSerializer, 201))
    def post(self, request: Request, id: int) -> Response:
        """Send again a message that needs attention."""
        self.body()
        return self.one(actions.resend(id, user=self.user), 201)


class DismissProblem(MessageRoute):
    @extend_schema(request=None, responses=answers(MessageSerializer))
    def post(self, request: Request, id: int) -> Response:
        """Mark a failed or unknown send as seen."""
        self.body()
        actions.dismiss_problem(id, user=self.user)
        return self.one(Message.objects.get(pk=id))
