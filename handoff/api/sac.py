"""Mercado Livre's drafts and claims."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from core.models import Role
from handoff import access
from handoff.api import sac_serializers as shapes
from handoff.api.base import Route, answers
from handoff.api.sac_serializers import ClaimActionSerializer, ClaimSerializer, DraftSerializer
from sac.claims.actions import act
from sac.drafts import actions


class DraftRoute(Route):
    serializer_class = DraftSerializer

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "id" in kwargs:  # another department's is as good as missing
            access.drafts(self.user).only("pk").get(pk=kwargs["id"])


class DraftList(DraftRoute):
    @extend_schema(parameters=[shapes.DraftFilter], responses=answers(DraftSerializer(many=True)))
    def get(self, request: Request) -> Response:
        """Drafts, newest first."""
        wanted = shapes.DraftFilter.read(request.query_params)
        drafts = access.drafts(self.user).filter(**wanted)
        return self.page(drafts.select_related("account").defer("context"))


class DraftDetail(DraftRoute):
    @extend_schema(responses=answers(DraftSerializer))
    def get(self, request: Request, id: int) -> Response:
        """One draft."""
        return self.one(access.drafts(self.user).get(pk=id))

    @extend_schema(request=shapes.DraftTextInput, responses=answers(DraftSerializer))
    def patch(self, request: Request, id: int) -> Response:
        """Change a pending draft's text. It is checked when it is sent."""
        return self.one(actions.edit(id, user=self.user, **self.body(shapes.DraftTextInput)))


class SendDraft(DraftRoute):
    @extend_schema(request=shapes.SendInput, responses=answers(DraftSerializer, 202))
    def post(self, request: Request, id: int) -> Response:
        """Send a pending draft. If the send fails, it is pending again, with `error`."""
        return self.one(actions.send(id, user=self.user, **self.body(shapes.SendInput)), 202)


class DiscardDraft(DraftRoute):
    @extend_schema(request=None, responses=answers(DraftSerializer))
    def post(self, request: Request, id: int) -> Response:
        """Leave it unsent."""
        self.body()
        return self.one(actions.discard(id, user=self.user))


class ConfirmDraft(DraftRoute):
    @extend_schema(request=None, responses=answers(DraftSerializer))
    def post(self, request: Request, id: int) -> Response:
        """Record as sent an `unknown` draft that a person saw on Mercado Livre."""
        self.body()
        return self.one(actions.confirm(id, user=self.user))


class ReopenDraft(DraftRoute):
    @extend_schema(request=None, responses=answers(DraftSerializer))
    def post(self, request: Request, id: int) -> Response:
        """Make an `unknown` draft pending. If it lands after a resend, the buyer has it twice."""
        self.body()
        return self.one(actions.reopen(id, user=self.user))


class ClaimList(Route):
    serializer_class = ClaimSerializer

    @extend_schema(parameters=[shapes.ClaimFilter], responses=answers(ClaimSerializer(many=True)))
    def get(self, request: Request) -> Response:
        """Claim reviews, newest first."""
        claims = access.claims(self.user).filter(**shapes.ClaimFilter.read(request.query_params))
        return self.page(claims.select_related("account").prefetch_related("actions"))


class ActOnClaim(Route):
    role = Role.SUPERVISOR
    serializer_class = ClaimActionSerializer

    @extend_schema(request=shapes.ClaimActionInput, responses=answers(ClaimActionSerializer, 202))
    def post(self, request: Request, id: int) -> Response:
        """A supervisor's own decision, among the actions that Mercado Livre offers now."""
        given = self.body(shapes.ClaimActionInput)
        decision = {name: value for name, value in given.items() if value is not None}
        return self.one(act(id, user=self.user, **decision), 202)
