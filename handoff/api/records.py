"""Lists that are only read."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from conversations.models import OutOfPortfolioDemand
from core.models import AuditEntry, Role
from handoff import access
from handoff.api.base import Route, answers
from handoff.api.serializers import AuditEntrySerializer, AuditFilter, DemandSerializer


class OutOfPortfolio(Route):
    serializer_class = DemandSerializer

    @extend_schema(responses=answers(DemandSerializer(many=True)))
    def get(self, request: Request) -> Response:
        """What customers asked for and the company does not offer, newest first."""
        return self.page(access.within(OutOfPortfolioDemand.objects.all(), self.user))


class Audit(Route):
    role = Role.SUPERVISOR
    serializer_class = AuditEntrySerializer

    @extend_schema(parameters=[AuditFilter], responses=answers(AuditEntrySerializer(many=True)))
    def get(self, request: Request) -> Response:
        """The audit trail, newest first. For supervisors."""
        wanted = AuditFilter.read(request.query_params)
        entries = AuditEntry.objects.filter(**wanted).select_related("actor")
        return self.page(access.without_hidden(entries, self.user, "external_id"))
