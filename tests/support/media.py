"""Files that a customer sends, and the stand-ins that serve and transcribe them."""

from itertools import count

from django.core.files.base import ContentFile

from conversations.models import Attachment
from tests.support.inbox import say

TRANSCRIPTIONS = "/model/audio/transcriptions"
_ids = count(7000)


def hosted(providers, kind, mime_type, content=b"some bytes", **fields):
    """Puts a file on the Cloud API's stand-in, and returns the message that announces it."""
    media_id = str(next(_ids))
    about = {"url": f"{providers.url}/graph/files/{media_id}", "mime_type": mime_type}
    providers.on("GET", f"/graph/{media_id}/?", (200, about))
    providers.on("GET", f"/graph/files/{media_id}", (200, content))
    return {"type": kind, kind: {"id": media_id, "mime_type": mime_type, **fields}}


def voice_note(providers, content=b"OggS voice"):
    return hosted(providers, "audio", "audio/ogg; codecs=opus", content, voice=True)


def stored(session, kind, mime_type, content, text="", author="customer", **fields):
    status = "received" if author == "customer" else "sent"
    message = say(session, text, author, status, kind=kind)
    file = ContentFile(content, name="file")
    fields = {"status": "stored", "size": len(content)} | fields
    return Attachment.objects.create(message=message, file=file, mime_type=mime_type, **fields)
