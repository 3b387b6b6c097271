"""Word files, read as they would print with every tracked change accepted."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

import docx
from django.utils.translation import gettext as _
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml.parser import parse_xml
from lxml import etree
from lxml.etree import _Element as Element

from agents.knowledge.reading import limits
from agents.knowledge.reading.blocks import Block, Content, apparent_level, clean
from agents.knowledge.reading.tables import MAX_SPAN, table_lines
from agents.knowledge.reading.word_styles import Numbering, W, is_on, own_format, style_formats
from core.errors import Invalid

# A text box is stored twice; the fallback is the copy for older programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_CHARACTERS = {f"{W}tab": " ", f"{W}br": " ", f"{W}cr": " ", f"{W}noBreakHyphen": "-"}
_HEADING_STYLE = re.compile(r"(?:heading|t[íi]tulo) ?([1-9])")
_BEFORE_XML = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"  # byte order marks and blanks
_DAMAGE = (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, OpcError, EOFError)
# python-docx takes a package's shape on trust, and fails with whatever error comes first.
_WRONG_SHAPE = (KeyError, ValueError, AttributeError, TypeError, RuntimeError, OSError)


@dataclass(frozen=True, slots=True)
class _Paragraph:
    text: str
    level: int | None = None
    bold: bool = False
    size: float | None = None  # None for a table's row, which is never a heading


def read_word(file: BinaryIO) -> Content:
    try:
        _check_package(file)
        document = docx.Document(file)
        paragraphs = list(_Reader(document).read(document.element.body))
    except (*_DAMAGE, *_WRONG_SHAPE) as error:
        if getattr(error, "code", None) == etree.ErrorTypes.ERR_NO_MEMORY:  # as a syntax error
            raise MemoryError from error
        raise limits.damaged() from error
    sizes: Counter[float] = Counter()
    for paragraph in paragraphs:
        if paragraph.size and paragraph.level is None:
            sizes[paragraph.size] += len(paragraph.text)
    body_size = max(sizes, key=sizes.__getitem__, default=1)
    title = next((paragraph.text for paragraph in paragraphs if paragraph.level == 0), "")
    return Content((_block(paragraph, body_size) for paragraph in paragraphs), title)


def _check_package(file: BinaryIO) -> None:
    # zipfile never unpacks more than the size that an entry declares.
    with zipfile.ZipFile(file) as package:
        entries = package.infolist()
        if any(entry.flag_bits & 1 for entry in entries):
            raise limits.protected()
        xml = sum(entry.file_size for entry in entries if _may_be_xml(package, entry))
    unpacked = sum(entry.file_size for entry in entries)
    if unpacked > limits.MAX_UNPACKED_BYTES or xml > limits.MAX_XML_BYTES:
        detail = _("The file is too large once unpacked. Split it into parts, or save it as PDF.")
        raise Invalid("too_large", detail)


def _may_be_xml(package: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bool:
    """By its start, since a part can have any name. A picture starts with its own signature."""
    with package.open(entry) as part:
        return part.read(64).lstrip(_BEFORE_XML)[:1] in (b"<", b"")


def _block(paragraph: _Paragraph, body_size: float) -> Block:
    if paragraph.level is not None or not paragraph.size:
        return Block(paragraph.text, paragraph.level)
    scale = paragraph.size / body_size
    return Block(paragraph.text, apparent_level(paragraph.text, bold=paragraph.bold, scale=scale))


def _inside(element: Element, *names: str) -> Iterator[Element]:
    """The outermost such elements, through content controls, links and other wrappers."""
    for child in element.iterchildren("*"):
        if child.tag.removeprefix(W) in names:
            yield child
        elif child.tag not in (f"{W}del", f"{W}moveFrom", _FALLBACK):
            yield from _inside(child, *names)


def _part(document: Document, kind: str) -> Element | None:
    for link in document.part.rels.values():
        if link.reltype == kind and not link.is_external:
            return parse_xml(link.target_part.blob)
    return None


class _Reader:
    def __init__(self, document: Document) -> None:
        styles = document.styles.element
        self.styles = style_formats(styles)
        self.defaults = own_format(styles.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        self.numbering = Numbering(_part(document, RELATIONSHIP_TYPE.NUMBERING))
        notes = _part(document, RELATIONSHIP_TYPE.FOOTNOTES)
        self.notes = {note.get(f"{W}id"): note for note in ([] if notes is None else notes)}

    def read(self, container: Element) -> Iterator[_Paragraph]:
        for element in _inside(container, "p", "tbl"):
            yield from self._table(element) if element.tag == f"{W}tbl" else self._text(element)

    def _text(self, paragraph: Element) -> Iterator[_Paragraph]:
        own = own_format(paragraph.find(f"{W}pPr"))
        settings = self.defaults | self.styles.get(own.get("pStyle", ""), {}) | own
        style = settings.get("name", "")
        if style.startswith("toc "):
            return  # a table of contents matches every question, and answers none
        words, bold, sizes = "", True, []
        asides: list[Element] = []
        for run in _inside(paragraph, "r"):
            own = own_format(run.find(f"{W}rPr"))
            look = settings | self.styles.get(own.get("rStyle", "?"), {}) | own
            if is_on(look, "vanish") or is_on(look, "strike"):
                continue
            piece = "".join(
                (part.text or "") if part.tag == f"{W}t" else _CHARACTERS.get(part.tag, "")
                for part in run
            )
            words += piece
            if piece.strip():
                bold = bold and is_on(look, "b")
                sizes.append(float(look.get("sz", "20").removesuffix("pt")))
            for aside in _inside(run, "txbxContent", "footnoteReference"):
                asides.append(self.notes.pop(aside.get(f"{W}id", ""), aside))
        if sizes and (words := clean(words)):
            text = clean(self.numbering.next_marker(settings) + words)
            yield _Paragraph(text, _level(style, settings.get("outlineLvl")), bold, min(sizes))
        for aside in asides:
            yield from self.read(aside)

    def _table(self, table: Element) -> Iterator[_Paragraph]:
        lines = [line for line in _inside(table, "tr") if line.find(f"{W}trPr/{W}del") is None]
        if all(len(list(_inside(line, "tc"))) == 1 for line in lines):
            for line in lines:  # a frame around ordinary text
                yield from self.read(line)
            return
        rows: list[list[str]] = []
        for line in lines:
            skipped = int(own_format(line.find(f"{W}trPr")).get("gridBefore", 0))
            row = [""] * min(skipped, MAX_SPAN)
            for cell in _inside(line, "tc"):
                settings = own_format(cell.find(f"{W}tcPr"))
                text = " ".join(paragraph.text for paragraph in self.read(cell))
                above = rows[-1] if rows else []
                if settings.get("vMerge", "restart") != "restart" and len(row) < len(above):
                    text = above[len(row)]
                row += [text] * min(int(settings.get("gridSpan", 1)), MAX_SPAN)
            rows.append(row)
        marked = is_on(own_format(lines[0].find(f"{W}trPr")), "tblHeader")
        yield from map(_Paragraph, table_lines(rows, marked_header=marked))


def _level(style: str, outline: str | None) -> int | None:
    if style == "title":
        return 0
    if heading := _HEADING_STYLE.fullmatch(style):
        return int(heading[1])
    return int(outline) + 1 if outline and outline != "9" else None
