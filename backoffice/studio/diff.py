"""What changed between two texts, word by word, since instructions are prose."""

import re
from difflib import SequenceMatcher
from typing import Literal, NamedTuple


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def differences(before: str, after: str) -> list[Piece]:
    old, new = _words(before), _words(after)
    pieces = []
    for change, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        gone, come = "".join(old[old_from:old_to]), "".join(new[new_from:new_to])
        if change == "equal":
            pieces.append(Piece("same", come))
        else:
            pieces += [Piece("removed", gone), Piece("added", come)]
    return [piece for piece in pieces if piece.text]


def _words(text: str) -> list[str]:
    return re.findall(r" *\w+|\W", text)
