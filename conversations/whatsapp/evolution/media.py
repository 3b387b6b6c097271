"""A message's file. Its link leads to an encrypted copy, so Evolution fetches it for us."""

import base64
from typing import Any

from django.utils.translation import gettext as _

from conversations.models import Number
from conversations.whatsapp import timeouts
from conversations.whatsapp.adapter import File
from conversations.whatsapp.evolution import api, errors
from core.errors import TemporaryFailure, UnknownOutcome
from core.payloads import dig, text_at

_ROOM_FOR_JSON = 16 * 1024


def fetch(number: Number, source: dict[str, Any], max_bytes: int) -> File:
    if source.get("size", 0) > max_bytes:
        raise errors.too_large()
    by_id = {"key": source.get("key")}
    # A server that keeps no messages must be told where the file is, and its key.
    for message in (by_id, {**by_id, "message": source.get("message")}):
        body = _ask(number, message, max_bytes)
        if content := _decoded(dig(body, "base64")):
            if len(content) > max_bytes:
                raise errors.too_large()
            return File(content, text_at(body, "mimetype"), _file_name(body))
    raise TemporaryFailure("no_file", _("Evolution API did not return the file."))


def _ask(number: Number, message: dict[str, Any], max_bytes: int) -> Any:
    try:
        return api.call(
            number,
            "POST",
            "chat/getBase64FromMediaMessage",
            json={"message": message, "convertToMp4": False},
            timeout=timeouts.EVOLUTION_FILE,
            max_bytes=max_bytes * 4 // 3 + _ROOM_FOR_JSON,
        )
    except UnknownOutcome as failure:
        if failure.code == "http_400":
            return None
        if failure.code == "too_large":
            raise errors.too_large() from None
        raise TemporaryFailure(failure.code, failure.detail) from None  # asking again is harmless


def _decoded(encoded: Any) -> bytes:
    try:
        return base64.b64decode(encoded, validate=True)
    except (TypeError, ValueError):
        return b""


def _file_name(body: Any) -> str:
    """Only a document has one: for the rest, Evolution makes one up from the message's id."""
    return text_at(body, "fileName") if dig(body, "mediaType") == "documentMessage" else ""
