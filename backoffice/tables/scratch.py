"""Collections that keep their items in a temporary file, so that a long list takes no memory."""

import pickle
import sqlite3
import weakref
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

Key = TypeVar("Key", int, str)
Item = TypeVar("Item")


class DiskDict(Generic[Key, Item]):
    """In the order of insertion. It hands out copies, so a changed item must be set again."""

    def __init__(self) -> None:
        # A database without a name is a file that nobody else can open, gone once it is closed.
        self._file = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._file.close)
        self._file.execute("PRAGMA cache_size = -512")  # KiB
        self._file.execute("CREATE TABLE items (key UNIQUE, item)")

    def __setitem__(self, key: Key, item: Item) -> None:
        self._file.execute(
            "INSERT INTO items VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET item = excluded.item",
            (key, pickle.dumps(item)),
        )

    def __len__(self) -> int:
        return int(self._file.execute("SELECT max(rowid) FROM items").fetchone()[0] or 0)

    def get(self, key: Key) -> Item | None:
        return next((item for _key, item in self._select("WHERE key = ?", key)), None)

    def items(self) -> Iterator[tuple[Key, Item]]:
        return self._select("ORDER BY rowid")

    def values(self) -> Iterator[Item]:
        return (item for _key, item in self.items())

    def _select(self, clause: str, *values: Key) -> Iterator[tuple[Key, Item]]:
        for key, item in self._file.execute(f"SELECT key, item FROM items {clause}", values):
            yield key, pickle.loads(item)


class DiskList(Generic[Item]):
    def __init__(self) -> None:
        self._items = DiskDict[int, Item]()

    def append(self, item: Item) -> None:
        self._items[len(self)] = item

    def extend(self, items: Iterable[Item]) -> None:
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Item]:
        return self._items.values()
