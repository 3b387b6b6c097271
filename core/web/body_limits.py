"""How large a request's body may be. A larger one is refused before any view reads it."""

from collections.abc import Callable, Iterable
from tempfile import SpooledTemporaryFile
from typing import IO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from core import disk

View = Callable[[HttpRequest], HttpResponse]  # this module loads before Django is set up

KB, MB = 1024, 1024 * 1024
SMALL = 256 * KB
BY_PREFIX = {
    "/webhooks/whatsapp/": 4 * MB,  # Meta's reach 3 MB
    "/webhooks/": SMALL,
    "/api/": MB,
}
# For those who are signed in. It leaves room to refuse a document of just over 100 MB by its name.
UPLOADS = {"/admin/agents/document/add/": 120 * MB, "/admin/contacts/import/": 40 * MB}
CHUNKS = "balcao.chunks"


def with_chunked_bodies(application: WSGIApplication) -> WSGIApplication:
    """Django takes a body without a length for an empty one, so it is given a file to read.

    The middleware fills that file, once it knows who is asking and so how much they may send.
    """

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Unless the server has undone the chunks, its input cannot be read to the end.
        if not ("HTTP_TRANSFER_ENCODING" in environ and "wsgi.input_terminated" in environ):
            return application(environ, start_response)
        with SpooledTemporaryFile(max_size=MB) as body:
            environ[CHUNKS], environ["wsgi.input"] = environ["wsgi.input"], body
            environ["CONTENT_LENGTH"] = str(max(_upload_limit(), *(BY_PREFIX | UPLOADS).values()))
            return application(environ, start_response)

    return wrapped


def body_limit_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        limit, environ = _limit(request), request.META
        if CHUNKS in environ:
            body = environ["wsgi.input"]
            try:
                environ["CONTENT_LENGTH"] = str(_copy(environ[CHUNKS], body, limit + 1))
            except OSError as error:
                if disk.ran_out(error):  # a provider would not repeat what got a 400
                    raise
                return _refusal(request, 400, "bad_request", _("The request was cut short."))
            body.seek(0)
        fits = _declared_length(request) <= limit
        return get_response(request) if fits else _too_large(request, limit)

    return middleware


def _limit(request: HttpRequest) -> int:
    for prefix, limit in BY_PREFIX.items():
        if request.path_info.startswith(prefix):
            return limit
    if not (settings.DEMO or request.user.is_authenticated):
        return SMALL
    if request.content_type == "multipart/form-data":
        return UPLOADS.get(request.path_info) or _upload_limit()
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def _upload_limit() -> int:
    """The file and the fields beside it."""
    return int(max(settings.DATA_UPLOAD_MAX_MEMORY_SIZE, settings.MEDIA_MAX_BYTES + MB))


def _declared_length(request: HttpRequest) -> int:
    try:
        return int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return 0  # and Django reads nothing


def _copy(source: IO[bytes], target: IO[bytes], most: int) -> int:
    length = 0
    while length < most and (chunk := source.read(min(64 * KB, most - length))):
        length += target.write(chunk)
    return length


def _too_large(request: HttpRequest, limit: int) -> HttpResponse:
    detail = _("The request is too large. The limit is %(limit)s.")
    return _refusal(request, 413, "too_large", detail % {"limit": filesizeformat(limit)})


def _refusal(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    return HttpResponse(detail, status=status, content_type="text/plain; charset=utf-8")
