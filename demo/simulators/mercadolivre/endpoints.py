"""What every endpoint shares: the bearer token, paging and the shape of errors."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods
from pydantic import BaseModel, Field, ValidationError

from demo.simulators.mercadolivre.models import Credential

View = Callable[..., HttpResponse]
Json = dict[str, Any]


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
            token = request.headers.get("Authorization", "").removeprefix("Bearer ")
            valid = Credential.objects.filter(kind="access", expires_at__gt=timezone.now())
            if not valid.filter(pk=token).exists():
                return error(401, "unauthorized", "invalid access token")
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


def page_of(request: HttpRequest, rows: list[Json]) -> tuple[list[Json], Json]:
    paging = Paging.model_validate(request.GET.dict())
    return rows[paging.offset :][: paging.limit], paging.model_dump() | {"total": len(rows)}
