"""Reads a document in a process of its own, which the system stops at a limit of memory or time.

A small file can inflate to gigabytes, or keep PDFium busy for ever, and a thread cannot be stopped.
The process gets its orders as an argument and the file as its input, and answers in lines of JSON.
"""

import json
import os
import resource
import signal
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any, BinaryIO

import django
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from agents.knowledge.reading import Document, Passage, limits, read_document
from agents.knowledge.reading.blocks import Progress
from core.errors import Invalid

SHORT_TEXT = 16 * 1024  # bytes: too few to do harm, and read sooner than a process starts
_PACKAGES = Path(__file__).parents[2]


def read_confined(name: str, file: BinaryIO, on_progress: Progress) -> Document:
    """As `read_document`, for a file on disk."""
    is_packed = name.lower().endswith((".pdf", ".docx"))
    if not is_packed and os.fstat(file.fileno()).st_size <= SHORT_TEXT:
        return read_document(name, file)
    orders = {
        "name": name,
        "language": translation.get_language() or settings.LANGUAGE_CODE,
        "locales": list(map(str, settings.LOCALE_PATHS)),
        "memory": limits.MAX_MEMORY,
        "seconds": limits.MAX_SECONDS,
        "page_seconds": limits.MAX_PAGE_SECONDS if name.lower().endswith(".pdf") else 0,
    }
    command = [sys.executable, "-m", __name__, json.dumps(orders)]
    with subprocess.Popen(command, cwd=_PACKAGES, stdin=file, stdout=subprocess.PIPE) as process:
        try:
            return _listen(process.stdout or (), on_progress)
        finally:
            process.kill()


def _listen(lines: Iterable[bytes], on_progress: Progress) -> Document:
    passages = []
    for line in lines:
        match json.loads(line) if line.endswith(b"\n") else None:
            case ["progress", done, total]:
                on_progress(done, total)
            case ["passage", heading, text, page]:
                passages.append(Passage(heading, text, page))
            case ["refused", code, detail]:
                raise Invalid(code, detail)
            case ["read", title, pages, unread_pages]:
                return Document(title, pages, passages, tuple(unread_pages))
    detail = _("The file takes too much memory or time to read. Save it again, or split it up.")
    raise Invalid("too_heavy", detail)


def _serve(orders: dict[str, Any]) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # a shutdown is not the file's fault
        signal.signal(stop, signal.SIG_IGN)
    for kind, most in (
        (resource.RLIMIT_DATA, orders["memory"]),
        (resource.RLIMIT_CPU, orders["seconds"]),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # it is lower already
            resource.setrlimit(kind, (most, most))
    settings.configure(LANGUAGE_CODE=orders["language"], LOCALE_PATHS=orders["locales"])
    django.setup()

    def time_next_page(done: int, total: int) -> None:
        signal.setitimer(signal.ITIMER_PROF, orders["page_seconds"] if done < total else 0)
        _say("progress", done, total)

    time_next_page(0, 1)
    try:
        document = read_document(orders["name"], sys.stdin.buffer, time_next_page)
    except Invalid as refusal:
        _say("refused", refusal.code, refusal.detail)
        return
    for passage in document.passages:
        _say("passage", *astuple(passage))
    _say("read", document.title, document.pages, document.unread_pages)


def _say(*words: object) -> None:
    sys.stdout.write(f"{json.dumps(words)}\n")
    sys.stdout.flush()


if __name__ == "__main__":
    with suppress(MemoryError, BrokenPipeError):
        _serve(json.loads(sys.argv[1]))
