"""Files that a customer sends, and the stand-ins that serve and transcribe them."""

import io
from itertools import count

import av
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


def recording(container="ogg", codec="libopus", seconds=2, layout="mono", sound=None):
    """A real audio file, as a phone would write it. A tone lasts `sound` seconds, or all."""
    with av.open(content := io.BytesIO(), "w", container) as file:
        stream = file.add_stream(codec, rate=16_000, layout=layout)
        frame = av.AudioFrame("s16", "mono", 16_000 * seconds)
        cycles = round(400 * (seconds if sound is None else sound))
        tone = (b"\x00\x20" * 20 + b"\x00\xe0" * 20) * cycles
        frame.planes[0].update(tone.ljust(32_000 * seconds, b"\x00"))
        frame.sample_rate = 16_000
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return content.getvalue()


# Two seconds of AMR's 12.2 kbit/s frames, for which there is no encoder at hand.
AMR = b"#!AMR\n" + (b"\x3c" + bytes(31)) * 100


def heard(content):
    """Its format and its length in whole seconds."""
    with av.open(io.BytesIO(content)) as file:
        return file.format.name, round(sum(f.samples / f.rate for f in file.decode(audio=0)))


def coded_as(content):
    """Its codec and how many channels it has."""
    with av.open(io.BytesIO(content)) as file:
        codec = file.streams.audio[0].codec_context
        return codec.name, codec.layout.nb_channels
