"""Checks a file, and hands it to the reader of its format."""

import os
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePath
from typing import BinaryIO

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.knowledge.reading import limits
from agents.knowledge.reading.blocks import LONGEST_HEADING, Content, Progress, clean
from agents.knowledge.reading.passages import Passage, cut
from agents.knowledge.reading.plain import read_plain
from core.errors import Invalid
from core.text import decode

SUFFIXES = (".pdf", ".docx", ".md", ".markdown", ".txt", ".html", ".htm")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also the wrapper of a Word file with a password
_SIGNATURES = (b"%PDF-", b"PK\x03\x04", _OLD_OFFICE, b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")


@dataclass(frozen=True)
class Document:
    title: str
    pages: int | None  # only a PDF has pages
    passages: list[Passage]
    unread_pages: tuple[int, ...] = ()

    @property
    def warning(self) -> str:
        """What whoever sent the file must be told; empty when all of it was read."""
        if not self.unread_pages:
            return ""
        runs = groupby(enumerate(self.unread_pages), key=lambda pair: pair[1] - pair[0])
        spans = [[page for _index, page in run] for _offset, run in runs]
        pages = ", ".join(f"{s[0]}–{s[-1]}" if len(s) > 1 else str(s[0]) for s in spans)
        return ngettext(
            "Page %(pages)s is a scan or a picture, and its content was not read.",
            "Pages %(pages)s are scans or pictures, and their content was not read.",
            len(self.unread_pages),
        ) % {"pages": pages}


def read_document(name: str, file: BinaryIO, on_progress: Progress | None = None) -> Document:
    """Raises `Invalid`, whose detail gives the cause and leaves the file's name to the caller.

    `file` must be seekable. `on_progress(done, total)` is called after each page of a PDF.
    """
    path = PurePath(name)
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        detail = _("This kind of file is not read. Save it as PDF, DOCX, Markdown, text or HTML.")
        raise Invalid("unsupported_format", detail)
    size = file.seek(0, os.SEEK_END)
    limits.check_size(size)
    if not size:
        raise _empty()
    content = _read(suffix, file, on_progress)
    passages = cut(content.blocks)
    if not passages and content.pages:
        detail = _(
            "The PDF has no text that can be read: it seems to be a scan. "
            "Send the original, or run it through text recognition (OCR) first."
        )
        raise Invalid("scan", detail)
    if not passages:
        raise _empty()
    title = clean(content.title or path.stem.replace("_", " "))[:LONGEST_HEADING]
    return Document(title, content.pages, passages, content.unread_pages)


def _read(suffix: str, file: BinaryIO, on_progress: Progress | None) -> Content:
    # Readers are imported on use: most processes never need their libraries.
    file.seek(0)
    start = file.read(1024)
    file.seek(0)
    if suffix == ".pdf":
        if b"%PDF-" not in start:
            raise _misnamed(suffix)
        from agents.knowledge.reading.pdf.reader import read_pdf

        return read_pdf(file, on_progress)
    if suffix == ".docx":
        if start.startswith(_OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in file.read():
            raise limits.protected()
        if not start.startswith(b"PK"):
            raise _misnamed(suffix)
        from agents.knowledge.reading.word import read_word

        return read_word(file)
    if start.startswith(_SIGNATURES):
        raise _misnamed(suffix)
    text = decode(file.read())
    if text.count("\0") + text.count("\ufffd") > len(text) / 20:
        raise _misnamed(suffix)
    if suffix == ".txt":
        return read_plain(text)
    from agents.knowledge.reading.markup import read_html, read_markdown

    return read_html(text) if suffix in (".html", ".htm") else read_markdown(text)


def _empty() -> Invalid:
    return Invalid("no_text", _("The file has no text. Text inside pictures is not read."))


def _misnamed(suffix: str) -> Invalid:
    detail = _(
        "The name ends in %(suffix)s, but the content is damaged or of another kind. "
        "Open the file and save it again in that format."
    )
    return Invalid("wrong_format", detail % {"suffix": suffix})
