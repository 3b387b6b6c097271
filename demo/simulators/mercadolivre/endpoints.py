"""What every endpoint shares: the bearer token, mishaps, paging and the shape of errors."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods
from pydantic import BaseModel, Field, ValidationError

from demo.simulators import mishaps
from demo.simulators.mercadolivre.models import Credential
from demo.simulators.mishaps import Kind, Provider

View = Callable[..., HttpResponse]
Json = dict[str, Any]

FAILURES = {
    400: ("bad_request", "The request is invalid"),
    403: ("PA_UNAUTHORIZED_RESULT_FROM_POLICIES", "At least one policy returned UNAUTHORIZED."),
    404: ("not_found", "Resource not found"),
    429: ("local_rate_limited", "Too many requests"),
    500: ("internal_error", "Internal server error"),
    503: ("service_unavailable", "Service unavailable"),
    504: ("gateway_timeout", "The upstream server timed out"),
}


class Paging(BaseModel):
    offset: int = Field(0, ge=0, le=10_000)
    limit: int = Field(50, ge=1, le=100)


def error(status: int, code: str, message: str) -> JsonResponse:
    body = {"message": message, "error": code, "status": status, "cause": []}
    return JsonResponse(body, status=status)


def endpoint(*methods: str) -> Callable[[Callable[..., Any]], View]:
    """The view returns a response, or what to send as JSON."""

    def decorate(view: Callable[..., Any]) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            revoke_if_asked()
            token = request.headers.get("Authorization", "").removeprefix("Bearer ")
            valid = Credential.objects.filter(kind="access", expires_at__gt=timezone.now())
            if not valid.filter(pk=token).exists():
                return error(401, "unauthorized", "invalid access token")
            if failure := _misbehave(request):
                return failure
            try:
                result = view(request, **arguments)
            except Http404:
                return error(404, "not_found", "Resource not found")
            except ValidationError as invalid:
                fault = invalid.errors()[0]
                return error(400, "bad_request", f"{fault['loc']}: {fault['msg']}")
            return result if isinstance(result, HttpResponse) else JsonResponse(result, safe=False)

        return csrf_exempt(require_http_methods(list(methods))(guarded))

    return decorate


def revoke_if_asked() -> None:
    """It strikes once: the seller can then authorize the application again."""
    if mishaps.take(Provider.MERCADO_LIVRE, Kind.REVOKE):
        mishaps.call_off(Provider.MERCADO_LIVRE)
        Credential.objects.exclude(kind=Credential.Kind.CODE).delete()


def _misbehave(request: HttpRequest) -> JsonResponse | None:
    """The answer that replaces the endpoint's own, if any."""
    kinds = [Kind.FAIL_READS] if request.method == "GET" else [Kind.REFUSE, Kind.LATE, Kind.LOSE]
    if not (mishap := mishaps.take(Provider.MERCADO_LIVRE, *kinds)):
        return None
    if mishap.kind in (Kind.LATE, Kind.LOSE):
        mishap.hang(request)
        return None if mishap.kind == Kind.LATE else error(504, *FAILURES[504])
    usual = 403 if mishap.kind == Kind.REFUSE else 503
    status = mishap.code if mishap.code in FAILURES else usual
    return error(status, *FAILURES[status])


def page_of(request: HttpRequest, rows: list[Json]) -> tuple[list[Json], Json]:
    paging = Paging.model_validate(request.GET.dict())
    return rows[paging.offset :][: paging.limit], paging.model_dump() | {"total": len(rows)}
