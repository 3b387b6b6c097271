"""Orders candidate passages for a question. Pure: the index only says which, and how rare."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from agents.knowledge.reading.sentences import sentences
from core.fulltext.stems import stems

SATURATION, LENGTH_EFFECT, USUAL_LENGTH = 0.9, 0.4, 65  # BM25's k1, b and mean length in stems
# What each sign of relevance adds to a passage's BM25.
SENTENCE = 0.6  # the question's words meet in one sentence
CONTEXT = 0.5  # of a word's worth to a sentence, when its heading or the one before has it
PAIRS = 0.3  # they follow one another, as they did in the question
NEIGHBOUR = 0.15  # the passage before or after it is relevant too
MEANING = 0.35  # its embedding is the nearest; in units of the best BM25
KIN, KIN_LETTERS = 0.6, 5  # of a term's worth, for a stem that begins with as many of its letters
CLOSELY_READ = 30


@dataclass(frozen=True)
class Sought:
    """One of the question's terms."""

    stem: str
    worth: float
    stand_ins: dict[str, float]  # a synonym or a correction, and its own worth


@dataclass(frozen=True)
class Candidate:
    reference: str
    source: str
    position: int
    heading: str
    text: str
    stems: str  # of its document's title, its heading and its text


@dataclass(frozen=True)
class Ranked:
    candidate: Candidate
    score: float
    coverage: float
    sentences: list[tuple[str, float]]  # each with what follows it up to the next, and its score


class _Matcher:
    def __init__(self, sought: Sequence[Sought]) -> None:
        self.sought = sought
        self._known: dict[str, list[tuple[int, float]]] = {}

    def terms_of(self, stem: str) -> list[tuple[int, float]]:
        """The terms that a stem of the text answers for, and what it is worth as each."""
        if stem not in self._known:
            worths = ((place, _worth(term, stem)) for place, term in enumerate(self.sought))
            self._known[stem] = [pair for pair in worths if pair[1]]
        return self._known[stem]

    def held(self, text: Iterable[str]) -> list[float]:
        best = [0.0] * len(self.sought)
        for stem in text:
            for place, worth in self.terms_of(stem):
                best[place] = max(best[place], worth)
        return best

    def bm25(self, text: list[str]) -> float:
        damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * len(text) / USUAL_LENGTH)
        best = [0.0] * len(self.sought)
        for stem, count in Counter(text).items():
            for place, worth in self.terms_of(stem):
                best[place] = max(best[place], worth * count * (SATURATION + 1) / (count + damping))
        return sum(best)

    def pairs(self, text: list[str]) -> float:
        hits = [(at, *term) for at, stem in enumerate(text) for term in self.terms_of(stem)]
        near = {
            frozenset((first, second)): min(worth, other)
            for (at, first, worth), (then, second, other) in pairwise(hits)
            if 0 < then - at <= 2 and 0 < abs(second - first) <= 2
        }
        return sum(near.values())


def rank(
    sought: Sequence[Sought], candidates: Sequence[Candidate], cosines: Mapping[str, float]
) -> list[Ranked]:
    """Best first, without those that have no term and no cosine. `cosines` go by reference."""
    matcher = _Matcher(sought)
    texts = {one: one.stems.split() for one in candidates}
    own = {one: matcher.bm25(text) + PAIRS * matcher.pairs(text) for one, text in texts.items()}
    at_place = {(one.source, one.position): score for one, score in own.items()}
    meaning = _closeness(cosines, unit=MEANING * (max(own.values(), default=0) or 1))
    scores = {
        one: score
        + meaning.get(one.reference, 0)
        + NEIGHBOUR * max(at_place.get((one.source, one.position + step), 0) for step in (-1, 1))
        for one, score in own.items()
        if score or one.reference in cosines
    }
    whole = sum(term.worth for term in sought)
    ranked = []
    for one in sorted(scores, key=lambda one: -scores[one])[:CLOSELY_READ]:
        scored = _read_closely(matcher, one)
        score = scores[one] + SENTENCE * max(score for _, score in scored)
        ranked.append(Ranked(one, score, min(sum(matcher.held(texts[one])) / whole, 1), scored))
    return sorted(ranked, key=lambda one: -one.score)


def _closeness(cosines: Mapping[str, float], unit: float) -> dict[str, float]:
    """Each model has its own range of cosines, so they count by their place in it."""
    low, high = min(cosines.values(), default=0) - 0.01, max(cosines.values(), default=0)
    return {reference: unit * (one - low) / (high - low) for reference, one in cosines.items()}


def _read_closely(matcher: _Matcher, one: Candidate) -> list[tuple[str, float]]:
    """A sentence is also about its heading, and partly about the sentence before it."""
    heading = before = matcher.held(stems(one.heading))
    scored = []
    for line in one.text.split("\n"):
        pieces = sentences(line)
        for number, sentence in enumerate(pieces, 1):
            text = stems(sentence)
            held = matcher.held(text)
            score = PAIRS * matcher.pairs(text) + sum(
                max(own, CONTEXT * max(others))
                for own, *others in zip(held, heading, before, strict=True)
            )
            scored.append((sentence + ("\n" if number == len(pieces) else " "), score))
            before = held
    return scored


def _worth(term: Sought, stem: str) -> float:
    if stem == term.stem:
        return term.worth
    shorter = min(len(stem), len(term.stem))
    length = max(KIN_LETTERS, shorter - 2)
    kin = shorter >= KIN_LETTERS and stem[:length] == term.stem[:length] and stem.isalpha()
    return max(term.stand_ins.get(stem, 0), KIN * term.worth if kin else 0)
