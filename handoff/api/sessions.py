"""Reading conversations and acting on them."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from conversations.announcements.reading import thread_messages
from conversations.sessions.selectors import as_written, sessions_of
from core.models import Role
from core.text import fold
from core.web.api import NewestFirst, OldestFirst
from handoff import access
from handoff.actions import cancelling, caveats, closing, ownership, replying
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
        rows = access.sessions(self.user)
        if "contact" in wanted:
            rows &= sessions_of(wanted["contact"])
        if "state" in wanted:
            rows = rows.filter(state=wanted["state"])
        if "instance" in wanted:
            rows = rows.filter(whatsapp_instance=wanted["instance"])
        if "department" in wanted:
            rows = rows.filter(department__code=wanted["department"])
        if "label" in wanted:
            rows = rows.filter(labels__key=fold(wanted["label"]))
        rows = rows.select_related("contact", "operator", "department")
        return self.page(rows.prefetch_related("labels"))


class SessionDetail(SessionRoute):
    @extend_schema(responses=answers(SessionSerializer))
    def get(self, request: Request, id: UUID) -> Response:
        """One conversation."""
        return self.one(access.sessions(self.user).select_related("contact", "operator").get(pk=id))


class Takeover(SessionRoute):
    @extend_schema(request=None, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Become the conversation's owner, and silence the bot."""
        self.body()
        return self.one(ownership.take_over(id, user=self.user))


class Close(SessionRoute):
    @extend_schema(request=serializers.CloseInput, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Close a conversation of your own."""
        return self.one(closing.close(id, user=self.user, **self.body(serializers.CloseInput)))


class CloseWarnings(Route):
    serializer_class = serializers.CloseWarningsSerializer

    @extend_schema(responses=answers(serializers.CloseWarningsSerializer))
    def get(self, request: Request, id: UUID) -> Response:
        """What closing, or closing by force, would leave behind."""
        session = access.sessions(self.user).get(pk=id)
        forced = caveats.caveats(session, by_force=True)
        return self.one({"close": caveats.caveats(session), "force_close": forced})


class ForceClose(SessionRoute):
    role = Role.ADMIN

    @extend_schema(request=serializers.ForceCloseInput, responses=answers(SessionSerializer))
    def post(self, request: Request, id: UUID) -> Response:
        """Close from any active state. For admins, and audited."""
        reason = self.body(serializers.ForceCloseInput)["reason"]
        return self.one(closing.force_close(id, user=self.user, reason=reason))


class Transitions(Route):
    serializer_class = TransitionSerializer
    pagination_class = OldestFirst

    @extend_schema(responses=answers(TransitionSerializer(many=True)))
    def get(self, request: Request, id: UUID) -> Response:
        """The changes of state, oldest first."""
        return self.page(access.sessions(self.user).get(pk=id).transitions.select_related("user"))


class MessageRoute(Route):
    serializer_class = MessageSerializer


class Messages(MessageRoute):
    pagination_class = OldestFirst

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        """Pages are cut by arrival, so that a late message never falls behind a cursor."""
        return as_written(super().paginate_queryset(queryset) or [])

    @extend_schema(responses=answers(MessageSerializer(many=True)))
    def get(self, request: Request, id: UUID) -> Response:
        """The thread, oldest first."""
        messages = thread_messages([access.sessions(self.user).get(pk=id)])
        return self.page(messages.select_related("operator", "attachment"))

    @extend_schema(
        parameters=[OpenApiParameter(IDEMPOTENCY_KEY, str, OpenApiParameter.HEADER)],
        request=serializers.ReplyInput,
        responses=answers(MessageSerializer, 201),
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Reply as the owner. A repeated key returns the first message."""
        reply = self.body(serializers.ReplyInput)
        key = serializers.ReplyHeaders.read(request.headers).get(IDEMPOTENCY_KEY, "")
        return self.one(replying.reply(id, user=self.user, idempotency_key=key, **reply), 201)


class Resend(MessageRoute):
    @extend_schema(request=None, responses=answers(MessageSerializer, 201))
    def post(self, request: Request, id: int) -> Response:
        """Send again a message that needs attention."""
        self.body()
        return self.one(replying.resend(id, user=self.user), 201)


class CancelSend(MessageRoute):
    @extend_schema(request=None, responses=answers(MessageSerializer))
    def post(self, request: Request, id: int) -> Response:
        """Cancel a queued message, and its later parts."""
        self.body()
        return self.one(cancelling.cancel_send(id, user=self.user))


class DismissProblem(MessageRoute):
    @extend_schema(request=None, responses=answers(MessageSerializer))
    def post(self, request: Request, id: int) -> Response:
        """Mark a failed or unknown send as seen."""
        self.body()
        replying.dismiss_problem(id, user=self.user)
        return self.one(access.messages(self.user).get(pk=id))
