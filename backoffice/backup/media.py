import filecmp
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile

from django.conf import settings
from django.utils.translation import gettext as _

from backoffice.backup.archive import MEDIA
from core.errors import Conflict


def pack(archive: ZipFile) -> None:
    root = Path(settings.MEDIA_ROOT)
    for path in _files_in(root):
        with suppress(FileNotFoundError):  # erased since it was listed
            archive.write(root / path, MEDIA + path.as_posix(), ZIP_STORED)


@contextmanager
def unpacked(archive: ZipFile) -> Iterator[None]:
    """Adds the files, and takes them out again if the block fails.

    A file may be there already, as when only the database moves, but is never overwritten.
    """
    root, added = Path(settings.MEDIA_ROOT), []
    try:
        with tempfile.TemporaryDirectory(prefix="restoring-", dir=settings.DATA_DIR) as folder:
            archive.extractall(folder, [n for n in archive.namelist() if n.startswith(MEDIA)])
            staged = Path(folder, MEDIA)
            for path in _files_in(staged):
                target = root / path
                if not target.exists():
                    target.parent.mkdir(parents=True, exist_ok=True)
                    added.append(target)
                    shutil.move(staged / path, target)
                elif not filecmp.cmp(staged / path, target, shallow=False):
                    detail = _("%s exists and differs from the file in the backup.") % target
                    raise Conflict("media_differs", detail)
        yield
    except BaseException:
        for target in added:
            target.unlink(missing_ok=True)
        raise


def _files_in(folder: Path) -> Iterator[Path]:
    return (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
