"""The ending with which a file opens in the right program."""

import mimetypes

# Python knows these only where the system has a table of types, which a slim image lacks.
_WHATSAPP = {
    "audio/amr": ".amr",
    "audio/mp4": ".m4a",
    "audio/ogg": ".ogg",
    "image/webp": ".webp",
    "video/3gpp": ".3gp",
}


def extension_of(mime_type: str) -> str:
    return _WHATSAPP.get(mime_type) or mimetypes.guess_extension(mime_type) or ""
