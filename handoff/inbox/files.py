"""Serves messages' files to the team. A stranger wrote them, so none may run as a page."""

import mimetypes
import re
from collections.abc import Iterator

from django.contrib.auth.decorators import login_required
from django.db.models.fields.files import FieldFile
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from conversations.media import downloads
from conversations.models import Attachment
from core.models import User
from handoff.inbox.commands import command

CHUNK_BYTES = 64 * 1024
HARMLESS = {
    "Content-Security-Policy": "sandbox; default-src 'none'; img-src 'self'; media-src 'self'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


@require_safe
@never_cache
@login_required
def serve(request: HttpRequest, message_id: int) -> HttpResponseBase:
    attachment = get_object_or_404(Attachment, message=message_id, status=Attachment.Status.STORED)
    try:
        size, file = attachment.file.size, attachment.file.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    asked = _asked_range(request.headers.get("Range", ""), size)
    if asked is not None and not asked:
        file.close()
        return HttpResponse(status=416, headers={**HARMLESS, "Content-Range": f"bytes */{size}"})

    span, inline = asked or range(size), bool(attachment.player)
    response = StreamingHttpResponse(
        _read(file, span),
        status=206 if asked else 200,
        content_type=attachment.mime_type if inline else downloads.UNKNOWN_TYPE,
        headers={**HARMLESS, "Accept-Ranges": "bytes", "Content-Length": len(span)},
    )
    name = attachment.name or f"{message_id}{mimetypes.guess_extension(attachment.mime_type) or ''}"
    response["Content-Disposition"] = str(content_disposition_header(not inline, name))
    if asked:
        response["Content-Range"] = f"bytes {span[0]}-{span[-1]}/{size}"
    return response


@command
def fetch_again(request: HttpRequest, user: User, message_id: int) -> None:
    downloads.retry(message_id)


def _asked_range(header: str, size: int) -> range | None:
    """Empty if it lies outside the file. None unless it is one range: HTTP lets us send it all."""
    match = re.fullmatch(r"bytes=([0-9]{0,18})-([0-9]{0,18})", header)
    first, last = match.groups() if match else ("", "")
    if first:
        return range(int(first), min(int(last) + 1, size) if last else size)
    return range(max(size - int(last), 0), size) if last else None


def _read(file: FieldFile, span: range) -> Iterator[bytes]:
    with file:
        file.seek(span.start)
        for start in span[::CHUNK_BYTES]:
            yield file.read(min(CHUNK_BYTES, span.stop - start))


urlpatterns = [
    path("messages/<int:message_id>/file/", serve, name="file"),
    path("messages/<int:message_id>/file/retry/", fetch_again, name="fetch_again"),
]
