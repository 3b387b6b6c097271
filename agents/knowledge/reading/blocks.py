"""What every reader gives: headings and paragraphs, in reading order."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

Progress = Callable[[int, int], None]

LONGEST_HEADING = 200
BULLETS = "•◦▪▫■□●○‣·➢➤►✓✔*–—-"
LIST_ITEM = re.compile(rf"(?:[{BULLETS}]|\(?(?:\d{{1,3}}(?:\.\d+)*|[a-z]|[IVX]+)[.)])(?:\s|$)")

_SECTION_NUMBER = re.compile(r"\d+((?:\.\d+)*)")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ud800-\uf8ff]")
# Only ligatures are decomposed: doing it to all would turn "m²" into "m2" and "nº" into "no".
_LIGATURE = re.compile("[\ufb00-\ufb06]")


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph or, with a `level`, a heading. A lower level contains the higher ones."""

    text: str
    level: float | None = None
    page: int | None = None


@dataclass(frozen=True)
class Content:
    blocks: Iterable[Block]
    title: str = ""
    pages: int | None = None
    unread_pages: tuple[int, ...] = ()


def clean(text: str) -> str:
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def apparent_level(text: str, *, bold: bool = False, scale: float = 1) -> float | None:
    """The level of a line that only looks like a heading; `scale` is its size over the body's.

    These rank below declared headings: by size, then by numbering, then capitals first.
    """
    capitals = text.isupper() and len(text) > 5 and not re.search(r"\d,\d|: ", text)
    larger = scale > 1.12
    if not (larger or ((bold or capitals) and scale > 0.95)):
        return None
    if len(text) > 120 or text[-1:] in ".,;" or text[0] in BULLETS or "R$" in text:
        return None
    if not any(character.isalpha() for character in text):
        return None
    number = _SECTION_NUMBER.match(text)
    depth = number[1].count(".") if number else 0
    return 10 + 100 / round(scale, 1) + depth / 10 + (0 if capitals else 0.05)
