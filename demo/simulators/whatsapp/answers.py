"""What every Graph endpoint shares: the token, and the shape of an error."""

import secrets
from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from pydantic import ValidationError

from demo.simulators import mishaps
from demo.simulators.mishaps import Kind, Provider
from demo.simulators.whatsapp import account

View = Callable[..., HttpResponse]


class GraphError(Exception):
    def __init__(self, code: int, title: str, details: str = "", status: int = 400) -> None:
        super().__init__(title)
        self.code, self.title, self.details, self.status = code, title, details or title, status


def invalid(details: str) -> GraphError:
    return GraphError(100, "Invalid parameter", details)


def require_id(given: str, known: str) -> None:
    if given != known:
        raise invalid("Unknown object id.")


def endpoint(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, version: str = "", **arguments: str) -> HttpResponse:
        if request.headers.get("Authorization") != f"Bearer {account.ACCESS_TOKEN}":
            return _response(GraphError(190, "Invalid OAuth access token", status=401))
        if mishaps.take(Provider.WHATSAPP, Kind.REVOKE):
            return _response(GraphError(190, "The session has been invalidated", status=401))
        try:
            return view(request, **arguments)
        except GraphError as error:
            return _response(error)
        except ValidationError as error:
            fault = error.errors()[0]
            where = ".".join(map(str, fault["loc"])) or "body"
            return _response(invalid(f"{where}: {fault['msg']}"))

    return csrf_exempt(guarded)


def _response(error: GraphError) -> JsonResponse:
    body = {
        "message": f"(#{error.code}) {error.title}",
        "type": "OAuthException",
        "code": error.code,
        "error_data": {"messaging_product": "whatsapp", "details": error.details},
        "fbtrace_id": secrets.token_urlsafe(16),
    }
    return JsonResponse({"error": body}, status=error.status)
