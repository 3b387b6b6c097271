"""An operator's file, checked before anything is stored. The browser's word on it is not taken."""

import mimetypes
import re
import unicodedata
from dataclasses import dataclass
from pathlib import PurePosixPath

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from conversations.models import Message
from core.errors import Invalid

MAX_IMAGE_BYTES = 5 * 1024 * 1024
MAX_NAME_LENGTH = 120
IMAGE_SIGNATURES = {b"\xff\xd8\xff": "image/jpeg", b"\x89PNG\r\n\x1a\n": "image/png"}
UNKNOWN_TYPE = "application/octet-stream"
# Python knows these only where the system has a table of types, which a slim image lacks.
OFFICE_TYPES = {
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
}


@dataclass(frozen=True)
class Checked:
    kind: Message.Kind
    mime_type: str
    name: str


def check(upload: UploadedFile[bytes]) -> Checked:
    """JPEG and PNG go as images while WhatsApp takes them as such; the rest, as documents."""
    name = clean_name(upload.name or "")
    if not upload.size:
        raise Invalid("empty_file", empty_file())
    if upload.size > settings.MEDIA_MAX_BYTES:
        raise Invalid("file_too_large", file_too_large())
    upload.seek(0)
    start = upload.read(8)
    upload.seek(0)
    if start.startswith(b"%PDF-"):
        return Checked(Message.Kind.DOCUMENT, "application/pdf", name)
    image = image_type(start)
    if image and upload.size <= MAX_IMAGE_BYTES:
        return Checked(Message.Kind.IMAGE, image, name)
    return Checked(Message.Kind.DOCUMENT, image or _type_by_name(name), name)


def empty_file() -> str:
    return _("This file is empty. Choose another.")


def file_too_large() -> str:
    limit = filesizeformat(settings.MEDIA_MAX_BYTES)
    return _("This file is too large. The limit is %(limit)s.") % {"limit": limit}


def image_type(content: bytes) -> str | None:
    return next((kind for mark, kind in IMAGE_SIGNATURES.items() if content.startswith(mark)), None)


def clean_name(name: str) -> str:
    """No folders, no invisible characters, nothing that a file system refuses; the ending stays."""
    name = unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1])
    visible = "".join(c for c in " ".join(name.split()) if c.isprintable())
    path = PurePosixPath(re.sub(r'[<>:"|?*]', "_", visible).strip(". ") or "arquivo")
    suffix = path.suffix[:16]
    return path.stem[: MAX_NAME_LENGTH - len(suffix)] + suffix


def _type_by_name(name: str) -> str:
    suffix = PurePosixPath(name).suffix.lower()
    guess = OFFICE_TYPES.get(suffix) or mimetypes.guess_type(f"file{suffix}")[0]
    # The content has already shown that it is neither of the two.
    return UNKNOWN_TYPE if not guess or guess in IMAGE_SIGNATURES.values() else guess
