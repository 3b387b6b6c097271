"""The passages of the company's documents and articles that bear on what a buyer wrote.

Internal documents are never asked for: an answer may be published unread, and a draft or a piece
of advice may be passed on word for word.
"""

from collections.abc import Iterable

from agents.knowledge.search import Found, find

AT_MOST = 6
ROOM = 4000  # characters


def passages_for(text: str) -> list[Found]:
    """Best first, each whole or not at all. Call it outside a transaction."""
    taken, room = [], ROOM
    for passage in find(text, internal=False, limit=AT_MOST, articles=True):
        if len(passage.text) <= room:
            room -= len(passage.text)
            taken.append(passage)
    return taken


def citations(passages: Iterable[Found]) -> list[dict[str, object]]:
    """For a trace."""
    return [
        {"id": one.reference, "title": one.title, "source": one.source, "page": one.page}
        for one in passages
    ]
