"""Files to and from Meta."""

import re

import httpx2
from django.utils.translation import gettext as _

from conversations.models import Number
from conversations.whatsapp import timeouts
from conversations.whatsapp.adapter import File
from conversations.whatsapp.cloud import errors, graph
from core import http
from core.errors import Invalid, PermanentFailure, TemporaryFailure, UnknownOutcome
from core.payloads import text_at

DOWNLOAD_TIMEOUT = 30
MAX_REDIRECTS = 3
_META_HOST = re.compile(r"([a-z0-9-]+\.)+(fbsbx\.com|fbcdn\.net|whatsapp\.net)")
_MEDIA_ID = re.compile(r"[\w-]{1,255}", re.ASCII)
_DOCUMENTS = {
    "application/pdf",
    "text/plain",
    "application/msword",
    "application/vnd.ms-excel",
    "application/vnd.ms-powerpoint",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/vnd.openxmlformats-officedocument.presentationml.presentation",
}


def check_document(mime_type: str) -> None:
    if mime_type.startswith("image/"):
        detail = _("This number sends pictures only as JPEG or PNG, up to 5 MB.")
        raise Invalid("file_type_refused", detail)
    if mime_type not in _DOCUMENTS:
        detail = _(
            "WhatsApp does not take this type of file from this number. "
            "Send a PDF, TXT, Word, Excel or PowerPoint file, or a link."
        )
        raise Invalid("file_type_refused", detail)


def upload(number: Number, file: File) -> str:
    """Meta's id for the file. The customer gets nothing until a message names it."""
    with graph.repeatable():
        body = graph.call(
            number,
            "POST",
            number.phone_number_id,
            "media",
            data={"messaging_product": "whatsapp", "type": file.mime_type},
            files={"file": (file.name or "arquivo", file.content, file.mime_type)},
            timeout=timeouts.CLOUD_UPLOAD,
        )
        if media_id := text_at(body, "id"):
            return media_id
        raise errors.unexpected_answer()


def fetch(number: Number, media_id: str, max_bytes: int) -> File:
    if not _MEDIA_ID.fullmatch(media_id):
        raise PermanentFailure("no_media_id", _("WhatsApp did not say where the file is."))
    with graph.repeatable():
        for _attempt in range(2):  # an address lasts five minutes, and then answers 404
            about = graph.call(number, "GET", media_id)
            size = text_at(about, "file_size")[:20]
            if size.isdecimal() and int(size) > max_bytes:
                raise _too_large()
            response = _download(number, text_at(about, "url"), max_bytes)
            if response.is_success and response.content:
                mime_type = text_at(about, "mime_type") or text_at(response.headers, "Content-Type")
                return File(response.content, mime_type[:128])
            if response.status_code != 404:
                raise errors.of_response(response.status_code, http.json_body(response))
    raise TemporaryFailure("http_404", _("WhatsApp did not find the file."))


def is_trusted(url: str, api_url: str) -> bool:
    """Whether the token may go there. Read by the same parser that makes the request."""
    try:
        address, api = httpx2.URL(url), httpx2.URL(api_url)
        origin = (address.scheme, address.host, address.port)
        is_api = origin == (api.scheme, api.host, api.port)
    except (httpx2.InvalidURL, ValueError):
        return False
    is_https = address.scheme == "https" and address.port in (None, 443)
    is_meta = is_https and bool(_META_HOST.fullmatch(address.host))
    return (is_api or is_meta) and not address.userinfo


def _download(number: Number, url: str, max_bytes: int) -> httpx2.Response:
    if not url:
        raise errors.unexpected_answer()
    for _hop in range(MAX_REDIRECTS + 1):
        if not is_trusted(url, graph.base_url(number)):
            detail = _("The file is at an address that is not the provider's.")
            raise PermanentFailure("foreign_host", detail)
        try:
            headers = graph.authorization(number)
            response = http.request(
                "GET", url, headers=headers, timeout=DOWNLOAD_TIMEOUT, max_bytes=max_bytes
            )
        except UnknownOutcome as failure:
            raise (_too_large() if failure.code == "too_large" else failure) from None
        if not response.has_redirect_location:
            break
        try:
            url = str(httpx2.URL(url).join(response.headers["Location"]))
        except (httpx2.InvalidURL, ValueError):
            break
    return response


def _too_large() -> PermanentFailure:
    return PermanentFailure("too_large", _("The file is over the size limit."))
