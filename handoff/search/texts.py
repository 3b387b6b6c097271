"""The messages, files and notes that a query finds, by their keys, newest first."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db.models import QuerySet

from conversations.models import Contact, Message
from core.fulltext.index import newest_first
from core.fulltext.sources import Reading, Source
from core.models import User
from handoff import access
from handoff.models import Note
from handoff.search.narrowing import first_among
from handoff.search.people import known_by
from handoff.search.sources import FILES, MESSAGES, NOTES
from handoff.search.terms import matches

RECENT_MESSAGES = 1000
FEW_ROWS = 300
NAME_WORDS = 3

Texts = dict[Source, str]  # each index, with the field of a row that it holds


def message_ids(readings: list[Reading], wanted: int, user: User) -> list[int]:
    """By their text or their file's name."""
    messages = access.messages(user)
    ids = {*_by_text(messages, readings, wanted), *_by_index(messages, FILES, readings, wanted)}
    if len(ids) < wanted:
        texts = {MESSAGES: "text", FILES: "attachment__name"}
        ids.update(_by_name(messages, texts, readings[0], wanted, user))
    return sorted(ids, reverse=True)[:wanted]


def note_ids(readings: list[Reading], wanted: int, user: User) -> list[int]:
    notes = access.within(Note.objects.all(), user)
    ids = set(_by_index(notes, NOTES, readings, wanted))
    if len(ids) < wanted:
        ids.update(_by_name(notes, {NOTES: "text"}, readings[0], wanted, user))
    return sorted(ids, reverse=True)[:wanted]


def _by_index(
    rows: QuerySet[Any], source: Source, readings: list[Reading], wanted: int, prefix: bool = True
) -> list[int]:
    with newest_first(source, readings, prefix=prefix) as keys:
        return first_among(rows, keys, wanted)


def _by_text(messages: QuerySet[Message], readings: list[Reading], wanted: int) -> list[int]:
    """An index gathers all of a prefix's matches at once, so a common one is kept away from it."""
    newest = Message.objects.order_by("-id").values_list("id", "text")

    def holding(rows: QuerySet[Message, tuple[int, str]]) -> list[int]:
        return first_among(messages, (pk for pk, text in rows if matches(text, readings)), wanted)

    # Common words fill the page from the latest messages.
    if len(ids := holding(newest[:RECENT_MESSAGES])) == wanted:
        return ids

    # If the words before the prefix are rare, their few messages are read instead.
    if len(readings) == 1 and (whole := readings[0][:-1]):
        with newest_first(MESSAGES, [whole], prefix=False) as keys:
            few = list(islice(keys, FEW_ROWS + 1))
        if len(few) <= FEW_ROWS:
            return holding(newest.filter(pk__in=few))
    return _by_index(messages, MESSAGES, readings, wanted)


def _by_name(
    rows: QuerySet[Any], texts: Texts, words: Reading, wanted: int, user: User
) -> Iterator[int]:
    """Where the first or the last words name the customer, and the text has the others."""
    for size in range(1, min(len(words), NAME_WORDS + 1)):
        for name, rest, name_is_last in [
            (words[:size], words[size:], False),
            (words[-size:], words[:-size], True),
        ]:
            people = Contact.objects.filter(known_by(name, user, prefix=name_is_last))
            if people.exists():
                theirs = rows.filter(session__contact__in=people)
                yield from _holding(theirs, texts, rest, wanted, prefix=not name_is_last)


def _holding(
    rows: QuerySet[Any], texts: Texts, words: Reading, wanted: int, *, prefix: bool
) -> list[int]:
    """A customer's few rows are read, since the words may be in everybody's."""
    few = list(rows.order_by().values_list("pk", *texts.values())[: RECENT_MESSAGES + 1])
    if len(few) > RECENT_MESSAGES:
        return [pk for source in texts for pk in _by_index(rows, source, [words], wanted, prefix)]
    return [
        pk for pk, *own in few if any(matches(text or "", [words], prefix=prefix) for text in own)
    ]
