"""From what an index found to what a user may see, without testing every match."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.db.models import QuerySet

LARGEST_BATCH = 5000


def first_among(rows: QuerySet[Any], keys: Iterable[int], wanted: int) -> list[int]:
    """Of keys that come from the highest down, the first that are those of `rows`.

    Narrowed before it is cut, or hidden matches would crowd out the user's own.
    """
    found: list[int] = []
    remaining, size = iter(keys), wanted
    while len(found) < wanted and (batch := list(islice(remaining, min(size, LARGEST_BATCH)))):
        found += rows.filter(pk__in=batch).order_by().values_list("pk", flat=True)
        size *= 4
    return sorted(found, reverse=True)[:wanted]
