"""Answers quoted from the company's documents. A passage that is merely related is not one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agents.briefing import Excerpt
from agents.knowledge.question import Term, terms_of
from agents.knowledge.reading.sentences import sentences
from core.fulltext.stems import stems

CLEAR = 0.75  # of the question's words, in a heading and two sentences in a row
LONGEST = 700  # characters quoted, unless the answering sentences alone are longer


class _Match(NamedTuple):
    share: float
    in_heading: float
    passage: Excerpt
    start: int


def quoted_answer(passages: Sequence[Excerpt], question: str) -> str:
    """The document's own words, with its title and page. Empty when no passage clearly answers."""
    terms = terms_of(question) if passages else []
    if not any(term.weight >= 1 for term in terms):
        return ""
    matches = (match for passage in passages for match in _matches(passage, terms))
    # One word is a topic, which a sentence may mention in passing.
    is_topic = sum(term.weight >= 1 for term in terms) == 1
    clear = [m for m in matches if (_is_its_topic(m) if is_topic else m.share >= CLEAR)]
    if not clear:
        return ""
    best = max(clear, key=lambda match: (match.share, match.in_heading))
    page = f", página {best.passage.page}" if best.passage.page else ""
    lines = _around(_parts(best.passage)[1], best.start).splitlines()
    return "\n".join(
        [f"Encontrei isto em *{best.passage.title}*{page}:", *(f"> {x}" for x in lines)]
    )


def covers(title: str, question: str) -> bool:
    terms = terms_of(question)
    return bool(terms) and _share(terms, title) >= CLEAR


def _is_its_topic(match: _Match) -> bool:
    own_heading = re.split("[>›]", _parts(match.passage)[0])[-1]
    words = [term for term in terms_of(own_heading) if term.weight >= 1]
    return match.in_heading >= CLEAR and len(words) <= 2


def _matches(passage: Excerpt, terms: list[Term]) -> Iterator[_Match]:
    heading, body = _parts(passage)
    in_heading = _share(terms, heading)
    for start in range(len(body)):
        yield _Match(
            _share(terms, " ".join([heading, *body[start : start + 2]])), in_heading, passage, start
        )


def _parts(passage: Excerpt) -> tuple[str, list[str]]:
    """The heading, and the sentences, each with the space or line end that follows it."""
    first, *rest = passage.text.splitlines()
    is_heading = bool(rest) and not first.endswith((".", "!", ":", ";"))
    body = []
    for line in rest if is_heading else [first, *rest]:
        if pieces := sentences(line):
            body += [*(f"{piece} " for piece in pieces[:-1]), f"{pieces[-1]}\n"]
    return first if is_heading else "", body


def _share(terms: list[Term], text: str) -> float:
    held = set(stems(text))
    found = (term.weight for term in terms if held & {term.stem, *term.synonyms})
    return sum(found) / sum(term.weight for term in terms)


def _around(body: list[str], start: int) -> str:
    """What follows comes first, since that is where a rule's exceptions are."""
    end = start + 2
    while end < len(body) and len("".join(body[start : end + 1])) <= LONGEST:
        end += 1
    while start and len("".join(body[start - 1 : end])) <= LONGEST:
        start -= 1
    text = "".join(body[start:end]).strip()
    return " ".join(filter(None, ["[…]" if start else "", text, "[…]" if body[end:] else ""]))
