"""Disks that really run out of room."""

import errno
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from django.db import connection


class SmallDisk:
    def __init__(self, folder):
        self.folder, self._filler = folder, folder / "filler"

    def fill(self, leaving=0):
        with self._filler.open("ab", buffering=0) as file:
            try:
                while True:
                    file.write(bytes(1024 * 1024))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
            file.truncate(file.tell() - leaving)

    def make_room(self):
        self._filler.unlink()


@contextmanager
def small_disk(folder, megabytes):
    """A file system in memory. Skips the test for a user who may not mount one."""
    folder.mkdir(exist_ok=True)
    mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Mounting a small file system needs root, on Linux")
    try:
        yield SmallDisk(folder)
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def database_cannot_grow():
    """SQLite refuses whatever needs a new page, with the error of a full disk."""
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be given a size limit")
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE filler (bytes)")
        while cursor.execute("PRAGMA freelist_count").fetchone()[0]:
            cursor.execute("INSERT INTO filler VALUES (zeroblob(3000))")
        (limit,) = cursor.execute("PRAGMA max_page_count").fetchone()
        cursor.execute("PRAGMA max_page_count = 1")  # which becomes its present size
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA max_page_count = {limit}")
            cursor.execute("DROP TABLE filler")
