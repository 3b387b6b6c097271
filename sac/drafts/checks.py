"""Whether a text may be sent. Pure."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from sac.compliance import violations
from sac.drafts import characters
from sac.models import Draft


@dataclass(frozen=True)
class Problem:
    code: str
    detail: str
    spans: tuple[tuple[int, int], ...] = ()  # (start, end) in the text as it was given
    overridable: bool = False


def as_sent(draft: Draft, text: str) -> str:
    return characters.plain(text) if draft.kind == Draft.Kind.POST_SALE else characters.tidy(text)


def length(draft: Draft, text: str) -> int:
    return len(as_sent(draft, text))


def is_too_long(draft: Draft, text: str) -> bool:
    return length(draft, text) > draft.max_length


def problems(draft: Draft, text: str) -> list[Problem]:
    if not as_sent(draft, text):
        return [Problem("empty", _("Write the answer before sending."))]
    return [*_too_long(draft, text), *_unsupported(draft, text), *_against_the_rules(draft, text)]


def _too_long(draft: Draft, text: str) -> Iterator[Problem]:
    if is_too_long(draft, text):
        detail = _("The text has %(length)d characters, and Mercado Livre accepts %(limit)d.")
        sizes = {"length": length(draft, text), "limit": draft.max_length}
        yield Problem("too_long", detail % sizes)


def _unsupported(draft: Draft, text: str) -> Iterator[Problem]:
    if draft.kind == Draft.Kind.POST_SALE and (spans := characters.unsupported(text)):
        found = list(dict.fromkeys(text[start:end] for start, end in spans))[:10]
        shown = " ".join(s if s.isprintable() else f"U+{ord(s[0]):04X}" for s in found)
        detail = _("Mercado Livre does not accept this in a message: %(characters)s")
        yield Problem("unsupported_characters", detail % {"characters": shown}, tuple(spans))


def _against_the_rules(draft: Draft, text: str) -> Iterator[Problem]:
    written = violations(text)
    # Conversion drops invisible characters, which can bring the parts of a link together.
    if found := written or violations(as_sent(draft, text)):
        rules = ", ".join(dict.fromkeys(str(span.rule.label) for span in found))
        detail = _("The text breaks Mercado Livre's rules: %(rules)s.") % {"rules": rules}
        spans = tuple((span.start, span.end) for span in written)
        yield Problem(Draft.Reason.COMPLIANCE.value, detail, spans, overridable=True)
