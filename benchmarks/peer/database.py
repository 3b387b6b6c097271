"""Pooled connections. Each statement is prepared, and is a transaction of its own."""

import os

from psycopg import AsyncConnection
from psycopg.rows import DictRow, dict_row
from psycopg_pool import AsyncConnectionPool

Pool = AsyncConnectionPool[AsyncConnection[DictRow]]
URL = os.environ["DATABASE_URL"]
CONNECTIONS = 8  # in each process, as Balcão has


def new_pool() -> Pool:
    options = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
    return Pool(URL, min_size=CONNECTIONS, kwargs=options, open=False)


async def run(pool: Pool, statement: str, **values: object) -> list[DictRow]:
    async with pool.connection() as connection:
        cursor = await connection.execute(statement, values)
        return await cursor.fetchall() if cursor.description else []
