"""The few items of a large catalog that one conversation needs."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from agents import models
from agents.catalog.matching import best_matches, named
from agents.profile import Profile, Service, active_services, service_of

MATCHES = 12
_MAX_CLAUSES = 8
_CLAUSE_END = re.compile(r"[\n;?!]|[,.](?!\d)| e | ou ")


def narrowed(profile: Profile, *, names: Iterable[object] = (), text: str = "") -> Profile:
    """With the named items, by code, name or alias, then the best matches for the text.

    A catalog that is held whole comes back as it is, at no cost.
    """
    if not profile.large_catalog:
        return profile
    rows = _rows([*named(names), *_mentioned(text)])
    return replace(profile, services=tuple(service_of(r, profile.agent_columns) for r in rows))


def service_named(profile: Profile, name: object) -> Service | None:
    """`Profile.service`, for a catalog of any size."""
    return narrowed(profile, names=[name]).service(name)


def search(text: str, limit: int = 20) -> list[models.Service]:
    """For the team, since the rows have every extra column. Best first."""
    return _rows(best_matches(text, limit))


def _mentioned(text: str) -> list[int]:
    """Each clause has its turn, or in "caixas e fita" the boxes would take every place."""
    clauses = [clause.strip() for clause in _CLAUSE_END.split(text) if clause.strip()]
    queries = dict.fromkeys([text.strip(), *clauses[:_MAX_CLAUSES]])
    turns = zip_longest(*(best_matches(query, MATCHES) for query in queries if query))
    return list(dict.fromkeys(pk for turn in turns for pk in turn if pk))[:MATCHES]


def _rows(ids: list[int]) -> list[models.Service]:
    rows = active_services().in_bulk(ids)
    return [rows[pk] for pk in dict.fromkeys(ids) if pk in rows]
