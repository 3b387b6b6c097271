"""What the API's views and serializers are made from."""

from typing import Any, TypeVar

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.authentication import TokenScheme
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.errors import Invalid
from core.models import Role, User
from core.web.api import HasRole, TokenAuthentication

Row = TypeVar("Row")
LARGEST_ID = 2**63 - 1


class Output(serializers.Serializer[Row]):
    """The database spells a missing text as blank; a field that allows null gives null for it."""

    def to_representation(self, instance: Row) -> dict[str, Any]:
        row = super().to_representation(instance)
        return {k: None if v == "" and self.fields[k].allow_null else v for k, v in row.items()}


class Input(serializers.Serializer[None]):
    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        serializer = cls(data=data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


class Text(serializers.CharField):
    """Unlike `CharField`, it does not take a number for a text."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class ShortList(serializers.ListField):
    """`ListField` checks every entry before it counts them, which is slow when they are many."""

    def __init__(self, *, max_length: int = 100, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)
        self.longest = max_length

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > self.longest:
            self.fail("max_length", max_length=self.longest)
        return super().to_internal_value(data)


class ErrorSerializer(serializers.Serializer[None]):
    code = serializers.CharField(help_text="For programs.")
    detail = serializers.CharField(help_text="For people.")


def answers(serializer: Any, status: int = 200) -> dict[int | str, Any]:
    """A route's responses, for the schema."""
    return {status: serializer, "4XX": ErrorSerializer}


class Route(GenericAPIView[Any]):
    role: str = Role.OPERATOR
    permission_classes = [HasRole]

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)  # HasRole saw to it
        return self.request.user

    def body(self, shape: type[Input] = Input) -> dict[str, Any]:
        try:
            data: object = self.request.data
        except RecursionError:
            data = None
        if not isinstance(data, dict):
            raise Invalid("invalid", _("The body must be a JSON object."))
        return shape.read(data)

    def page(self, rows: Any) -> Response:
        serializer = self.get_serializer(self.paginate_queryset(rows), many=True)
        return self.get_paginated_response(serializer.data)

    def one(self, row: Any, status: int = 200) -> Response:
        return Response(self.get_serializer(row).data, status=status)


@extend_schema(exclude=True)
class UnknownRoute(APIView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        raise Http404


class Schema(SpectacularAPIView):
    """This API as OpenAPI 3, for a token or a logged-in browser."""

    authentication_classes = [TokenAuthentication, SessionAuthentication]
    permission_classes = [IsAuthenticated]

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Any:
        return super().get(request, *args, **kwargs)  # type: ignore[no-untyped-call]

    def handle_exception(self, exc: Exception) -> Response:
        self.request.accepted_renderer = JSONRenderer()  # errors are JSON even beside YAML
        self.request.accepted_media_type = JSONRenderer.media_type
        return super().handle_exception(exc)


class OurTokenScheme(TokenScheme):  # type: ignore[no-untyped-call]
    """Defining it tells drf-spectacular how to describe our authentication."""

    target_class = "core.web.api.TokenAuthentication"
    priority = 1
