"""Saying whether one takes conversations in turn."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from handoff.actions.team import availability
from handoff.api.base import Input, Route, answers


class AvailabilitySerializer(Input):
    available = fields.BooleanField()


class MyAvailability(Route):
    serializer_class = AvailabilitySerializer

    @extend_schema(responses=answers(AvailabilitySerializer))
    def get(self, request: Request) -> Response:
        """Whether round robin gives you conversations."""
        return self.one({"available": availability.is_available(self.user)})

    @extend_schema(request=AvailabilitySerializer, responses=answers(AvailabilitySerializer))
    def put(self, request: Request) -> Response:
        """Start or stop getting conversations in turn. You keep those that you have."""
        availability.set_available(self.user, self.body(AvailabilitySerializer)["available"])
        return self.get(request)
