"""What every REST route shares: tokens, roles, pages and the shape of an error.

DRF imports this module while it defines `APIView`, so nothing here may import its views.
"""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, SuspiciousOperation, ValidationError
from django.http import Http404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import authentication, exceptions, pagination, parsers, permissions
from rest_framework.request import Request
from rest_framework.response import Response

from core import disk
from core.auth.throttling import count_failed_authentication, count_request
from core.auth.tokens import digest_of, user_of_token
from core.errors import Invalid, Refusal
from core.models import Role, User
from core.payloads import MAX_DEPTH, is_too_deep
from core.text import storable

if TYPE_CHECKING:
    from rest_framework.views import APIView

logger = logging.getLogger(__name__)


class TokenAuthentication(authentication.TokenAuthentication):
    """`Authorization: Token …`, checked against our own table of digests."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        try:
            return super().authenticate(request)
        except exceptions.AuthenticationFailed:
            if wait := count_failed_authentication(request):
                raise exceptions.Throttled(wait) from None
            raise

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        user = user_of_token(key)
        if user is None:
            raise exceptions.AuthenticationFailed(_("This token is not valid."))
        if wait := count_request(f"token:{digest_of(key)}", settings.API_REQUESTS_PER_MINUTE):
            raise exceptions.Throttled(wait)
        return user, None


class ShallowJSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        with suppress(RecursionError):
            data = super().parse(*args, **kwargs)
            if not is_too_deep(data):
                return data
        detail = _("The JSON is nested more than %(levels)s levels deep.")
        raise exceptions.ParseError(detail % {"levels": MAX_DEPTH})


class HasRole(permissions.BasePermission):
    """Admits the role that the view names in `role`, and those above it."""

    message = gettext_lazy("Your role does not allow this.")
    code = "forbidden"

    def has_permission(self, request: Request, view: "APIView") -> bool:
        role = getattr(view, "role", Role.ADMIN)
        return isinstance(request.user, User) and request.user.has_role(role)


class NewestFirst(pagination.CursorPagination):
    """A cursor neither skips nor repeats a row when others arrive between two pages."""

    page_size = 100
    ordering: str | tuple[str, ...] = "-id"

    def paginate_queryset(
        self, queryset: Any, request: Request, view: "APIView | None" = None
    ) -> list[Any] | None:
        try:
            return super().paginate_queryset(queryset, request, view)
        except (exceptions.NotFound, ValidationError, ValueError, OverflowError):
            raise Invalid("invalid_cursor", _("Use the link in “next” as it was given.")) from None

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        properties = {"results": schema, "next": link}
        return {"type": "object", "required": list(properties), "properties": properties}


class OldestFirst(NewestFirst):
    ordering = "id"


def handle_exception(error: Exception, context: dict[str, Any]) -> Response:
    status, code, detail = _explain(error)
    headers = {"WWW-Authenticate": TokenAuthentication.keyword} if status == 401 else {}
    if isinstance(error, exceptions.Throttled):
        headers["Retry-After"] = str(getattr(error, "wait", 60))
    # A detail can quote the request, and a lone surrogate cannot be encoded.
    return Response({"code": code, "detail": storable(detail)}, status=status, headers=headers)


def _explain(error: Exception) -> tuple[int, str, str]:
    match error:
        case Refusal():
            return error.status, error.code, error.detail or error.code
        case Http404() | ObjectDoesNotExist():
            return 404, "not_found", _("Nothing was found at this address.")
        case exceptions.APIException():
            code = getattr(error.detail, "code", None) or error.default_code
            return error.status_code, code, _in_one_line(error.detail)
        case SuspiciousOperation():
            return 400, "bad_request", _("The request is too large or malformed.")
    logger.error("An API request failed", exc_info=error)
    if disk.ran_out(error):
        return 507, "disk_full", disk.refusal()
    return 500, "server_error", _("Something went wrong on our side.")


def _in_one_line(detail: object) -> str:
    if isinstance(detail, dict):
        return " ".join(f"{field}: {_in_one_line(errors)}" for field, errors in detail.items())
    if isinstance(detail, list):
        return " ".join(map(_in_one_line, detail))
    return str(detail)
