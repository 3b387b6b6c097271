"""Asks the index how rare a question's terms are, and which passages may have them."""

from collections.abc import Sequence

from agents.knowledge.question import Term
from agents.knowledge.ranking import Candidate, Sought
from agents.models.knowledge import PASSAGES
from core.fulltext.candidates import candidates, rarity
from core.fulltext.stems import near_stems

CANDIDATES = 80
# Of the worth of the word itself. A stand-in is worth more when no passage has that word.
BESIDE, INSTEAD = 0.55, 0.8
MAX_CORRECTED = 4
SMALLEST_COLLECTION = 50  # passages; among fewer, a word is not common for being in two

_READABLE = "(SELECT status = 'ready' {} FROM agents_document WHERE id = found.document_id)"


def weigh(
    terms: Sequence[Term], articles: Sequence[Candidate], *, stored: int, internal: bool
) -> tuple[list[Sought], list[int]]:
    """What each term is worth among `stored` passages and the articles, and passages' keys."""
    total = max(stored + len(articles), SMALLEST_COLLECTION)
    in_articles = [set(article.stems.split()) for article in articles]

    def look(stand_ins: list[Sequence[str]]) -> tuple[list[int], list[int]]:
        groups = [*([term.stem] for term in terms), *stand_ins]
        found = candidates(
            PASSAGES,
            groups,
            total=total,
            limit=CANDIDATES,
            where=_READABLE.format("" if internal else "AND NOT internal"),
            weights=[term.weight * share for share in (1, BESIDE) for term in terms],
        )
        more = (sum(not held.isdisjoint(group) for held in in_articles) for group in groups)
        return found.keys, [sum(pair) for pair in zip(found.counts, more, strict=True)]

    stand_ins: list[Sequence[str]] = [term.synonyms for term in terms]
    keys, counts = look(stand_ins)
    unknown = [at for at, term in enumerate(terms) if not counts[at] and term.may_be_misspelt]
    if unknown:
        for at in unknown[-MAX_CORRECTED:]:
            stand_ins[at] = near_stems(terms[at].word)
        keys, counts = look(stand_ins)
    sought = []
    for at, term in enumerate(terms):
        own, others = counts[at], counts[len(terms) + at]
        worth = term.weight * rarity(own or others or 1, total)
        less = term.weight * (BESIDE if own else INSTEAD) * rarity(own + others, total)
        sought.append(Sought(term.stem, worth, dict.fromkeys(stand_ins[at], less)))
    return sought, keys
