"""Where a Portuguese sentence ends."""

import re

_CLOSERS = "\"'”’»)"
_BREAK = re.compile(rf"[.!?…][{_CLOSERS}]*\s+(?=\S)")
_ABBREVIATION = re.compile(
    r"(?:^|[\s(])(?:[^\W\d](?:\.[^\W\d])*|arts?|inc|sra?s?|dra?s?|profa?|av|al|rod|tel|cel|n[º°]"
    r"|p[áa]gs?|pp|cap|fig|ex|obs|ref|c[óo]d|aprox|m[áa]x|m[íi]n|cia|eng|sta|sto|fls?|vol)\.$",
    re.IGNORECASE,
)
_ITEM_NUMBER = re.compile(r"(?:Art\. )?[\dIVX.º]+\.")


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(tuple(".!?…")) and not _ABBREVIATION.search(text[-12:])


def sentences(text: str) -> list[str]:
    found, start = [], 0
    for gap in _BREAK.finditer(text):
        end = gap.start() + len(gap[0].rstrip())
        if text[gap.end()].islower() or _ITEM_NUMBER.fullmatch(text, start, end):
            continue
        if ends_sentence(text[max(start, end - 20) : end]):
            found.append(text[start:end])
            start = gap.end()
    return [*found, text[start:]]
