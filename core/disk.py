"""How much room is left, and whether an error means that there is none."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from django.conf import settings
from django.core.cache import cache
from django.core.files.storage import FileSystemStorage
from django.utils.translation import gettext as _

LOW_BYTES = 2 * 1024**3  # or a tenth of a smaller disk
FULL_FOR_SECONDS = 60  # after a write that found no room
# PostgreSQL's code, SQLite's two (the second when it cannot even be opened), and the system's.
_CODES = {"53100", "SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", errno.ENOSPC, errno.EDQUOT}
_REFUSED = "disk:refused"


def free_bytes() -> int:
    return _usage()[0]


def state() -> Literal["ok", "low", "full"]:
    """A refused write counts too, since the database and temporary files may lie elsewhere."""
    free, low, reserve = _usage()
    if free < reserve or cache.get(_REFUSED):
        return "full"
    return "low" if free < low else "ok"


def require_room(size: int) -> None:
    """Files leave a reserve to the database, so that conversations go on when files cannot."""
    free, _low, reserve = _usage()
    if free - size < reserve:
        raise OSError(errno.ENOSPC, "No space left on device")


def ran_out(error: BaseException | None) -> bool:
    """Whether a full disk caused it, which this process then remembers for `state`."""
    while error:  # a rollback or a clean-up may have failed on top of it
        codes = {getattr(error, name, None) for name in ("sqlstate", "sqlite_errorname", "errno")}
        if codes & _CODES:
            cache.set(_REFUSED, True, FULL_FOR_SECONDS)
            return True
        error = error.__context__
    return False


@contextmanager
def if_there_is_room() -> Iterator[None]:
    """For a write that the work around it can do without."""
    try:
        yield
    except Exception as error:
        if not ran_out(error):
            raise


def refusal() -> str:
    return _(
        "The server's disk is full, so this could not be saved."
        " Tell an administrator, and try again when there is room."
    )


def _usage() -> tuple[int, int, int]:
    """The bytes that are free, that count as low, and that are the reserve."""
    media = settings.MEDIA_ROOT
    usage = shutil.disk_usage(media if os.path.isdir(media) else settings.DATA_DIR)
    low = settings.DISK_LOW_BYTES or min(LOW_BYTES, usage.total // 10)
    return usage.free, low, low // 10


class Storage(FileSystemStorage):
    """Keeps off the reserve, and leaves no half file."""

    def _save(self, name: str, content: Any) -> str:
        require_room(content.size)
        try:
            return str(super()._save(name, content))  # type: ignore[misc]
        except OSError:
            self.delete(name)
            raise
