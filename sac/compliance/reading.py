"""A simplified copy of a text that remembers where each of its characters came from."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from core.text import fold
from sac.compliance.spans import Rule, Span

# Cyrillic, Greek and small capitals that pass for Latin letters, and other dots and dashes.
_LOOKALIKES = str.maketrans(
    "авекмнорстухіѕαεικορτυχᴀʙᴄᴅᴇɢʜɪʟᴍɴᴏᴘʀᴛᴜᴡᴢ。·•‐‒–—−’",
    "abekmhopctyxisaeikoptuxabcdeghilmnoprtuwz...-----'",
)
_INVISIBLE = {"Cf", "Mn", "Me"}  # zero-width characters, accents, and the frame of a keycap emoji
_NEARBY = 40


@dataclass(frozen=True)
class Reading:
    original: str
    text: str
    origins: list[tuple[int, int]]

    def span(self, start: int, end: int, rule: Rule) -> Span:
        return Span(self.origins[start][0], self.origins[end - 1][1], rule)

    def find(self, pattern: re.Pattern[str], rule: Rule) -> Iterator[Span]:
        return (self.span(*match.span(), rule) for match in pattern.finditer(self.text))

    def as_written(self, start: int, end: int) -> str:
        return self.original[self.origins[start][0] : self.origins[end - 1][1]]

    def before(self, position: int) -> str:
        """Context is a window of fixed size, which keeps every rule linear in the text."""
        return self.text[max(0, position - _NEARBY) : position]

    def after(self, position: int) -> str:
        return self.text[position : position + _NEARBY]

    def rewrite(self, pattern: re.Pattern[str], plain: Callable[[re.Match[str]], str]) -> "Reading":
        """Like `pattern.sub`; a replacement stands for the whole of what it replaced."""
        pieces, origins, done = [], [], 0
        for match in pattern.finditer(self.text):
            start, end = match.span()
            if (replacement := plain(match)) == match[0]:
                continue
            pieces += [self.text[done:start], replacement]
            origins += self.origins[done:start]
            origins += [(self.origins[start][0], self.origins[end - 1][1])] * len(replacement)
            done = end
        text = "".join(pieces) + self.text[done:]
        return Reading(self.original, text, origins + self.origins[done:])


def read(original: str) -> Reading:
    """Lower case, without accents or invisible characters, with single spaces."""
    letters: list[str] = []
    origins: list[tuple[int, int]] = []
    for index, character in enumerate(original):
        if unicodedata.category(character) in _INVISIBLE:
            if origins:
                origins[-1] = (origins[-1][0], index + 1)
            continue
        for letter in _simplify(character):
            if letter != " " or letters[-1:] != [" "]:
                letters.append(letter)
                origins.append((index, index + 1))
    return Reading(original, "".join(letters), origins)


def _simplify(character: str) -> str:
    if (digit := unicodedata.digit(character, None)) is not None:
        return str(digit)
    return fold(character).translate(_LOOKALIKES) or " "
