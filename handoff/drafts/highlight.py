from collections.abc import Iterable

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


def highlighted(text: str, spans: Iterable[tuple[int, int]]) -> SafeString:
    """Cut first and escape each piece, so that neither offsets nor markup can go astray."""
    pieces, done = [], 0
    for start, end in sorted(spans):
        start = max(start, done)  # spans may overlap
        if start < end:
            pieces.append((text[done:start], text[start:end]))
            done = end
    return format_html("{}{}", format_html_join("", "{}<mark>{}</mark>", pieces), text[done:])
