"""The part of a text around what was found, escaped, with the matches marked."""

import re
import unicodedata

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from core.fulltext.sources import Reading
from handoff.search.terms import plain

BEFORE = 30
LENGTH = 140


def snippet(text: str, readings: list[Reading]) -> SafeString:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    whole = {word for reading in readings for word in reading}
    prefixes = tuple(reading[-1] for reading in readings)
    found = [
        word.span()
        for word in re.finditer(r"[^\W_]+", text)
        if (folded := plain(word[0])) in whole or folded.startswith(prefixes)
    ]
    first = found[0][0] if found else 0
    at = 0 if first <= BEFORE else text.find(" ", first - BEFORE, first) + 1 or first
    end = at + LENGTH
    html = SafeString("…" if at else "")
    for start, stop in found:
        if start < end:
            html += format_html("{}<mark>{}</mark>", text[at:start], text[start:stop][:LENGTH])
            at = stop
    return html + escape(text[at:end] + ("…" if len(text) > max(at, end) else ""))
