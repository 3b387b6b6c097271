"""Reading the database once the run is over."""

from typing import Any

import psycopg


class Records:
    def __init__(self, database: psycopg.Connection[Any]) -> None:
        self._database = database
        database.execute("ANALYZE")

    def rows(self, query: str) -> list[Any]:
        return self._database.execute(query).fetchall()

    def names(self, query: str) -> set[str]:
        return {str(name) for (name,) in self.rows(query)}

    def count(self, source: str) -> int:
        return int(self.rows(f"SELECT count(*) FROM {source}")[0][0])
