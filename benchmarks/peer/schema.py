"""The service's tables. `inbox` is both the record of what came and the queue."""

from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver

from benchmarks.peer import database

TABLES = """
CREATE TABLE inbox (
    id bigserial PRIMARY KEY,
    provider_id text NOT NULL UNIQUE,
    phone text NOT NULL,
    message jsonb NOT NULL,
    due_at timestamptz NOT NULL DEFAULT now(),
    attempts int NOT NULL DEFAULT 0,
    done boolean NOT NULL DEFAULT false
);
CREATE INDEX ON inbox (phone, id) WHERE NOT done;

CREATE TYPE status AS ENUM ('sending', 'sent', 'failed', 'delivered', 'read');
CREATE TABLE replies (
    inbox_id bigint PRIMARY KEY REFERENCES inbox,
    text text NOT NULL,
    provider_id text,
    status status NOT NULL DEFAULT 'sending',
    status_at timestamptz NOT NULL DEFAULT now()
);
"""


async def main() -> None:
    async with database.new_pool() as pool, pool.connection() as connection:
        await connection.execute(TABLES, prepare=False)
        await AsyncPostgresSaver(connection).setup()
