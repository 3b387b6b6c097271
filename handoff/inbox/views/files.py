"""Serves messages' files to the team. A stranger wrote them, so none may run as a page."""

import os
import re
from collections.abc import Iterator
from typing import IO

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from conversations.media import downloads, playable
from conversations.models import Attachment
from core import audio
from core.file_types import extension_of
from core.models import User
from handoff import access
from handoff.guards import user_of
from handoff.inbox.views.commands import command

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
    attachment = _stored(request, message_id)
    try:
        file = attachment.file.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    name = attachment.name or f"{message_id}{extension_of(attachment.mime_type)}"
    return _response(request, file, name, attachment.mime_type if attachment.player else "")


@require_safe
@never_cache
@login_required
def serve_mp3(request: HttpRequest, message_id: int) -> HttpResponseBase:
    attachment = _stored(request, message_id)
    if not attachment.needs_copy:
        raise Http404
    try:
        file = playable.copy_of(attachment).open("rb")
    except (FileNotFoundError, audio.Unconvertible):
        raise Http404 from None  # the player goes on to the original
    return _response(request, file, f"{message_id}.mp3", audio.MP3)


@command
def fetch_again(request: HttpRequest, user: User, message_id: int) -> None:
    downloads.retry(access.messages(user).get(pk=message_id).pk)


def _stored(request: HttpRequest, message_id: int) -> Attachment:
    message = get_object_or_404(access.messages(user_of(request)), pk=message_id)
    return get_object_or_404(Attachment, message=message, status=Attachment.Status.STORED)


def _response(
    request: HttpRequest, file: IO[bytes], name: str, inline_type: str
) -> HttpResponseBase:
    """The part that was asked for. Without a type to show it as, it is a download."""
    size = file.seek(0, os.SEEK_END)
    asked = _asked_range(request.headers.get("Range", ""), size)
    if asked is not None and not asked:
        file.close()
        return HttpResponse(status=416, headers={**HARMLESS, "Content-Range": f"bytes */{size}"})

    span = asked or range(size)
    response = StreamingHttpResponse(
        _read(file, span),
        status=206 if asked else 200,
        content_type=inline_type or downloads.UNKNOWN_TYPE,
        headers={**HARMLESS, "Accept-Ranges": "bytes", "Content-Length": len(span)},
    )
    response["Content-Disposition"] = str(content_disposition_header(not inline_type, name))
    if asked:
        response["Content-Range"] = f"bytes {span[0]}-{span[-1]}/{size}"
    return response


def _asked_range(header: str, size: int) -> range | None:
    """Empty if it lies outside the file. None unless it is one range: HTTP lets us send it all."""
    match = re.fullmatch(r"bytes=([0-9]{0,18})-([0-9]{0,18})", header)
    first, last = match.groups() if match else ("", "")
    if first:
        return range(int(first), min(int(last) + 1, size) if last else size)
    return range(max(size - int(last), 0), size) if last else None


def _read(file: IO[bytes], span: range) -> Iterator[bytes]:
    with file:
        file.seek(span.start)
        for start in span[::CHUNK_BYTES]:
            yield file.read(min(CHUNK_BYTES, span.stop - start))


urlpatterns = [
    path("messages/<int:message_id>/file/", serve, name="file"),
    path("messages/<int:message_id>/file/mp3/", serve_mp3, name="mp3"),
    path("messages/<int:message_id>/file/retry/", fetch_again, name="fetch_again"),
]
