"""An MP3 copy of a voice note, since iPhones play no Opus and no browser plays AMR.

It is made when a player first asks for it. It lies beside its original and is named after it,
so a backup takes it along and whatever deletes the original knows where it is.
"""

from pathlib import Path

from django.core.files.storage import default_storage
from django.db import transaction

from conversations.media.rows import lock_attachment
from conversations.models import Attachment
from core import audio, disk
from core.db import release_connection


def copy_of(attachment: Attachment) -> Path:
    """Raises `audio.Unconvertible`, or `FileNotFoundError` if the original is gone."""
    copy, unfinished = _paths(str(attachment.file.name))
    if not copy.exists():
        release_connection()
        content = audio.to_mp3(Path(attachment.file.path).read_bytes())
        with transaction.atomic():
            if not lock_attachment(attachment.message_id):  # erased meanwhile
                raise FileNotFoundError
            disk.require_room(len(content))
            unfinished.write_bytes(content)
            unfinished.replace(copy)
    return copy


def delete_copy(original: str) -> None:
    for path in _paths(original):
        path.unlink(missing_ok=True)


def _paths(original: str) -> tuple[Path, Path]:
    path = default_storage.path(original)
    return Path(f"{path}.mp3"), Path(f"{path}.mp3.part")
