"""The rows worth ranking for a query, at a cost that hardly grows with the table."""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from core.fulltext.index import holders, narrowed
from core.fulltext.sources import Groups, Source

COMMON = 600  # a term's rows are read up to here


@dataclass(frozen=True)
class Candidates:
    keys: list[int]  # those with more and rarer terms first
    counts: list[int]  # of the rows that hold each term; an estimate from COMMON up


def rarity(count: float, total: int) -> float:
    """BM25's inverse document frequency."""
    return math.log(1 + (max(total - count, 0) + 0.5) / (count + 0.5))


def candidates(
    source: Source,
    terms: Groups,
    *,
    total: int,
    limit: int,
    where: str = "true",
    weights: Sequence[float] = (),
) -> Candidates:
    """A term is a group of stems, any of which will do. `total` is about how many rows exist."""

    def holding(queries: list[Groups], most: int = COMMON) -> list[list[int]]:
        return holders(source, queries, where=where, limit=most)

    terms = [narrowed(source, term) for term in terms]
    rows = holding([[term] for term in terms])
    guess = round(math.sqrt(COMMON * max(total, COMMON)))
    counts = [len(keys) if len(keys) < COMMON else guess for keys in rows]
    weights = weights or [1.0] * len(terms)
    worth = [weight * rarity(count, total) for weight, count in zip(weights, counts, strict=True)]
    scores: dict[int, float] = defaultdict(float)

    def credit(keys: list[int], place: int) -> None:
        for key in keys:
            scores[key] += worth[place]

    rare = [place for place, count in enumerate(counts) if 0 < count < COMMON]
    common = [place for place, count in enumerate(counts) if count >= COMMON]
    for place in rare:
        credit(rows[place], place)
    # A common term is looked for only beside the rarest ones, and beside the other common ones.
    leading: list[str] = []
    room = COMMON
    for place in sorted(rare, key=counts.__getitem__):
        if (room := room - counts[place]) >= 0:
            leading += terms[place]
    beside = holding([[leading, terms[place]] for place in common]) if leading else []
    for place, keys in zip(common, beside, strict=False):
        credit(keys, place)
    common = sorted(common, key=lambda place: -worth[place])
    for size in range(len(common), 0, -1):
        if keys := holding([[terms[place] for place in common[:size]]], limit)[0]:
            together = sum(worth[place] for place in common[:size])
            scores.update({key: max(scores[key], together) for key in keys})
            break
    return Candidates(heapq.nsmallest(limit, scores, lambda key: (-scores[key], key)), counts)
