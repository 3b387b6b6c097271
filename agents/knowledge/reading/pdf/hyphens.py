"""Joins lines, telling a word that was broken from one that has a hyphen of its own."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_COMPOUND = re.compile(
    r"(?:e|pré|pós|pró|vice|recém|guarda|on|off|wi|check)-.+|bem-.{4,}|.+-(?:feiras?|primas?|lhes?)"
    r"|.+[áâéêô]-l[oa]s?|.{3,}(?:[aeru]|am|em)-se|.*(?:anti|micro|auto|super)-h.+|micro-o.+"
    r"|(?:inter|super|hiper)-r.+"
)


class Joiner:
    """The best witness is the document itself, where the word may stand unbroken."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: set[str] = set()
        broken = False
        for line in lines:
            words = _WORD.findall(line.lower())[broken:]
            broken = line.endswith("-")
            self._words.update(words[:-1] if broken else words)

    def join(self, before: str, after: str) -> str:
        if not before.endswith("-") or not before[-2:-1].isalnum():
            return f"{before} {after}" if before else after
        if after.startswith("-"):  # Portuguese repeats a real hyphen on the next line
            return before + after[1:]
        return before[:-1] + after if self._was_broken(before[-60:-1], after) else before + after

    def _was_broken(self, before: str, after: str) -> bool:
        following = _WORD.match(after)
        if not following or not before[-1].isalpha():
            return False
        head, tail = _WORD.findall(before)[-1].lower(), following[0].lower()
        if f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._words:
            return True
        if after[0].isupper() and not before[-1].isupper():
            return False
        both_are_words = all(len(part) > 3 and part in self._words for part in (head, tail))
        return not (both_are_words and tail != "mente") and not _COMPOUND.fullmatch(
            f"{head}-{tail}"
        )
