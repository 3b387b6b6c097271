"""What comes with a request: the passages and the catalog's items that the conversation needs.

It only reads. Internal documents are never asked for, since what a model writes from these may
reach a customer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from agents.briefing import Briefing, Excerpt, Facts, Line, Search
from agents.catalog import narrowed
from agents.knowledge.search import Found, find, recall
from agents.profile import Profile

# In characters.
FOUND_ROOM = 4000
EARLIER_ROOM = 2000
TOTAL_ROOM = 9000  # once the agent has searched too
FOUND_AT_MOST = 12
KEPT_OF_A_SEARCH = 2  # those that come whole; the others are cut to their best sentences
KEPT = 4


def prepared(briefing: Briefing) -> Briefing:
    """With what bears on the customer's message, and what the last turns had found."""
    facts = briefing.facts
    found, earlier = _passages(briefing.profile, briefing.text, facts.passage_ids)
    return replace(
        briefing,
        profile=with_items(briefing.profile, facts, briefing.history, briefing.text),
        facts=_remembering(facts, found, earlier),
        passages=(*found, *earlier),
    )


def searched(briefing: Briefing, query: str) -> Briefing:
    """With what the agent's own words find in documents, articles and catalog."""
    hits = find(query, internal=False, limit=FOUND_AT_MOST, articles=True)
    found, profile = _fitting(map(_excerpt, hits), FOUND_ROOM), briefing.profile
    items = narrowed(profile, text=query) if profile.large_catalog else None
    if items:
        profile = _joined(items, profile)
    search = Search(query, len(found) + (len(items.services) if items else 0))
    return replace(
        briefing,
        profile=profile,
        facts=_remembering(briefing.facts, found, briefing.passages),
        passages=_fitting([*found, *briefing.passages], TOTAL_ROOM),
        searches=(*briefing.searches, search),
    )


def for_suggestion(
    profile: Profile, facts: Facts, history: Sequence[Line]
) -> tuple[Profile, tuple[Excerpt, ...]]:
    """By the customer's last run of messages."""
    asked: list[str] = []
    for line in reversed(history):
        if line.author == "customer":
            asked.insert(0, line.text)
        elif asked:
            break
    text = "\n".join(asked[-3:])
    found, earlier = _passages(profile, text, facts.passage_ids)
    return with_items(profile, facts, history, text), (*found, *earlier)


def with_items(
    profile: Profile, facts: Facts, history: Sequence[Line] = (), text: str = ""
) -> Profile:
    """Of a large catalog: the session's items, the text's matches, then the last exchange's."""
    if not profile.large_catalog:
        return profile
    names = [item["servico"] for item in facts.all_items]
    last_exchange = "\n".join(line.text for line in reversed(history[-2:]))
    now = narrowed(profile, names=names, text=text)
    return _joined(now, narrowed(profile, text=last_exchange)) if last_exchange else now


def with_named(profile: Profile, names: Sequence[object], text: str) -> Profile:
    """A narrowed profile, widened to the items that a reply names."""
    if not profile.large_catalog:
        return profile
    return _joined(profile, narrowed(profile, names=names, text=text))


def _joined(first: Profile, second: Profile) -> Profile:
    codes = {service.code for service in first.services}
    more = (service for service in second.services if service.code not in codes)
    return replace(first, services=(*first.services, *more))


def _passages(
    profile: Profile, text: str, kept_ids: Sequence[str]
) -> tuple[tuple[Excerpt, ...], tuple[Excerpt, ...]]:
    hits = find(text, internal=False, limit=FOUND_AT_MOST) if profile.has_documents else []
    found = _fitting(map(_excerpt, hits), FOUND_ROOM)
    whole = {passage.id for passage in found[:KEPT_OF_A_SEARCH]}
    wanted = [one for one in kept_ids if one not in whole]
    earlier = _fitting(
        map(_excerpt, recall(wanted, internal=False) if wanted else []), EARLIER_ROOM
    )
    recalled = {passage.id for passage in earlier}
    return tuple(passage for passage in found if passage.id not in recalled), earlier


def _remembering(facts: Facts, found: Sequence[Excerpt], others: Sequence[Excerpt]) -> Facts:
    shown = {passage.id for passage in (*found, *others)}
    ids = [passage.id for passage in found[:KEPT_OF_A_SEARCH]]
    ids += [one for one in facts.passage_ids if one in shown and one not in ids]
    return replace(facts, passage_ids=ids[:KEPT])


def _fitting(passages: Iterable[Excerpt], room: int) -> tuple[Excerpt, ...]:
    """Whole or not at all, since half a rule misleads."""
    taken: list[Excerpt] = []
    for passage in passages:
        if passage.id not in {other.id for other in taken} and len(passage.text) <= room:
            room -= len(passage.text)
            taken.append(passage)
    return tuple(taken)


def _excerpt(found: Found) -> Excerpt:
    return Excerpt(found.reference, found.text, found.title, found.source, found.page)
