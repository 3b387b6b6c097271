"""The passages that answer a question."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from django.db.models import QuerySet, Sum

from agents.knowledge import embeddings
from agents.knowledge.excerpts import excerpt
from agents.knowledge.question import MAX_CHARACTERS, terms_of
from agents.knowledge.ranking import Candidate, rank
from agents.knowledge.reading.passages import cut
from agents.knowledge.reading.plain import read_plain
from agents.knowledge.storing import stems_of
from agents.knowledge.weighing import weigh
from agents.models.knowledge import Document, Passage
from agents.profile import Article, current_profile

WHOLE = 2  # of the best results; the others are excerpts
WEAKEST = 0.3  # of the best result's score


@dataclass(frozen=True)
class Found:
    text: str  # under its heading, if it has one
    title: str
    source: str  # the file's name, or the article's code
    page: int | None
    internal: bool
    reference: str  # for `recall`
    article: bool = False
    # The share of the question's words that it has, rare ones counting more.
    coverage: float = field(default=0, compare=False)


Pool = dict[Candidate, Found]


def find(query: str, *, internal: bool, limit: int = 5, articles: bool = False) -> list[Found]:
    """Best first. `internal` admits the documents that only operators may read.

    Call it outside a transaction: with an embedding model, it waits for the network.
    """
    if not (terms := terms_of(query)):
        return []
    pool = _articles() if articles else {}
    stored = _readable(internal).aggregate(count=Sum("passage_count"))["count"] or 0
    if not (stored or pool):
        return []
    cosines = embeddings.nearest(query[-MAX_CHARACTERS:])
    sought, keys = weigh(terms, list(pool), stored=stored, internal=internal)
    pool |= _passages([*keys, *cosines], internal)
    ranked = rank(sought, list(pool), {_reference(key): one for key, one in cosines.items()})
    found: dict[tuple[str, str], Found] = {}  # documents repeat one another
    for one in ranked:
        if len(found) == limit or one.score < WEAKEST * ranked[0].score:
            break
        passage = one.candidate
        text = _headed(passage.heading, passage.text if len(found) < WHOLE else excerpt(one))
        shown = replace(pool[passage], text=text, coverage=one.coverage)
        found.setdefault((passage.heading, passage.text), shown)
    return list(found.values())


def recall(references: Sequence[str], *, internal: bool) -> list[Found]:
    """Whole, in the order given, without those that are no longer in use."""
    keys = [int(one.removeprefix("passage:")) for one in references if one.startswith("passage:")]
    pool = _passages(keys, internal) | (_articles() if len(keys) < len(references) else {})
    known = {found.reference: found for found in pool.values()}
    return [known[reference] for reference in references if reference in known]


def has_public_documents() -> bool:
    return _readable(internal=False).exists()


def _readable(internal: bool) -> QuerySet[Document]:
    ready = Document.objects.filter(status=Document.Status.READY)
    return ready if internal else ready.filter(internal=False)


def _passages(keys: list[int], internal: bool) -> Pool:
    rows = Passage.objects.filter(pk__in=keys, document__status=Document.Status.READY)
    rows = (rows if internal else rows.filter(document__internal=False)).order_by("pk")
    own = ("pk", "position", "heading", "text", "stems", "page")
    pool = {}
    for key, position, heading, text, stems, page, title, name, private in rows.values_list(
        *own, "document__title", "document__name", "document__internal"
    ):
        candidate = Candidate(_reference(key), name, position, heading, text, stems)
        pool[candidate] = Found(_headed(heading, text), title, name, page, private, _reference(key))
    return pool


def _articles() -> Pool:
    """They are few, and the profile already holds them, so they need no index."""
    return dict(_cut_articles(current_profile().knowledge))


@lru_cache(maxsize=1)
def _cut_articles(articles: tuple[Article, ...]) -> Pool:
    pool = {}
    for article in articles:
        names = " ".join([article.title, *article.aliases])
        for position, passage in enumerate(cut(read_plain(article.content).blocks)):
            heading = " › ".join(filter(None, [article.title, passage.heading]))
            reference, stems = f"article:{article.code}:{position}", stems_of(names, passage)
            candidate = Candidate(reference, article.code, position, heading, passage.text, stems)
            text = _headed(heading, passage.text)
            pool[candidate] = Found(text, article.title, article.code, None, False, reference, True)
    return pool


def _reference(key: int) -> str:
    return f"passage:{key}"


def _headed(heading: str, text: str) -> str:
    return f"{heading}\n{text}".strip()
