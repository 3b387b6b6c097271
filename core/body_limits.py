"""How large a request's body may be. A larger one is refused before any view reads it."""

from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from core.middleware import View

KB, MB = 1024, 1024 * 1024
SMALL = 256 * KB
BY_PREFIX = {
    "/webhooks/whatsapp/": 4 * MB,  # Meta's reach 3 MB
    "/webhooks/": SMALL,
    "/api/": MB,
}


def body_limit_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        limit = _limit(request)
        if not _is_chunked(request):
            fits = _declared_length(request) <= limit
            return get_response(request) if fits else _too_large(request, limit)
        # Django takes a body without a length for an empty one, so it is measured here.
        with SpooledTemporaryFile(max_size=MB) as body:
            try:
                length = _copy(request.META["wsgi.input"], body, limit + 1)
            except OSError:
                return _refusal(request, 400, "bad_request", _("The request was cut short."))
            if length > limit:
                return _too_large(request, limit)
            body.seek(0)
            request.META["CONTENT_LENGTH"] = str(length)
            request._stream = body  # type: ignore[assignment]
            return get_response(request)

    return middleware


def _limit(request: HttpRequest) -> int:
    for prefix, limit in BY_PREFIX.items():
        if request.path_info.startswith(prefix):
            return limit
    if not (settings.DEMO or request.user.is_authenticated):
        return SMALL
    form: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if request.content_type == "multipart/form-data":
        return max(form, int(settings.MEDIA_MAX_BYTES) + MB)  # the file and the fields beside it
    return form


def _is_chunked(request: HttpRequest) -> bool:
    """And the server has undone the chunks: otherwise its input cannot be read to the end."""
    return "HTTP_TRANSFER_ENCODING" in request.META and "wsgi.input_terminated" in request.META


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
