"""The answer to a request that crashed."""

import sys
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from core import disk
from core.web.webhooks import plain

NO_ROOM = 507


def server_error(request: HttpRequest) -> HttpResponse:
    """Unlike a middleware, it also sees an upload or a login that failed outside the view."""
    if not disk.ran_out(sys.exception()):
        return defaults.server_error(request)
    for handler in request.upload_handlers:
        with suppress(OSError):
            handler.upload_interrupted()  # deletes what it had spooled
    if request.get_preferred_type(["text/plain", "text/html"]) != "text/html":
        return plain(disk.refusal(), NO_ROOM)
    return HttpResponse(render_to_string("507.html", {"refusal": disk.refusal()}), status=NO_ROOM)
