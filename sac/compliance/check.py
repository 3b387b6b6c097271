"""Runs every rule over a text."""

from collections.abc import Iterable

from sac.compliance.addresses import find_addresses
from sac.compliance.disguises import plain_numbers, plain_words
from sac.compliance.numbers import find_cnpjs, find_numbers
from sac.compliance.paraphrases import find_paraphrases
from sac.compliance.phrases import find_phrases
from sac.compliance.reading import read
from sac.compliance.spans import Span


def violations(text: str) -> list[Span]:
    """The offending parts of `text`, in order and without overlaps. Empty if it may be sent."""
    reading = read(text)
    words = plain_words(reading)
    return _merged(
        [
            *find_cnpjs(reading),
            *find_numbers(plain_numbers(words)),
            *find_addresses(words),
            *find_phrases(words),
            *find_paraphrases(words),
        ]
    )


def _merged(spans: Iterable[Span]) -> list[Span]:
    """Overlapping spans become one, under the rule of the earliest and longest."""
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if merged and span.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged
