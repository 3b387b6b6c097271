"""What can be indexed. Tables go by name, because this is loaded before the models are."""

from collections.abc import Sequence
from dataclasses import dataclass

# One reading of a query: all of its words must be there, in any order.
Reading = tuple[str, ...]
# A row matches if it holds some word of every group.
Groups = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Source:
    index: str
    table: str
    key: str  # the integer that a search returns
    columns: tuple[str, ...]
    # For more than one plain column. SQLite's gives (key, words) for the rows that meet the
    # condition `{}`. It names no other model's table, or a migration could not rebuild that one.
    sqlite_rows: str = ""
    postgres_text: str = ""
    repeats_keys: bool = False
    # For a table that grows without end: see `postgres`. Only `newest_first` can search it.
    in_eras: bool = False


REGISTERED: dict[str, Source] = {}


def register(source: Source) -> Source:
    """From then on `migrate` builds its index."""
    REGISTERED[source.index] = source
    return source
