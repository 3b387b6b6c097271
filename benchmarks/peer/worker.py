"""Takes messages from the queue, in order for each customer, and sends the bot's replies."""

import asyncio
import gc
import logging
import os
from contextlib import suppress

import aiohttp
from openai import DefaultAioHttpClient
from psycopg import AsyncConnection
from psycopg.rows import DictRow

from benchmarks.peer import database
from benchmarks.peer.bot import Bot

logger = logging.getLogger(__name__)

SEND_URL = os.environ["SEND_URL"]
AT_ONCE = 128
BATCH = 8  # so that one worker does not take all that is waiting
MAX_ATTEMPTS = 3

# A claim lasts a minute. After a crash or an error, the message is due again by itself.
CLAIM = """
UPDATE inbox SET due_at = now() + interval '1 minute', attempts = attempts + 1
WHERE id = ANY(ARRAY(
    SELECT id FROM inbox AS this WHERE NOT done AND due_at <= now() AND NOT EXISTS (
        SELECT FROM inbox WHERE phone = this.phone AND id < this.id AND NOT done
    ) ORDER BY id LIMIT %(limit)s FOR UPDATE SKIP LOCKED
)) RETURNING id, provider_id, phone, message, attempts
"""
BEGIN_SEND = """
INSERT INTO replies (inbox_id, text) VALUES (%(id)s, %(text)s) ON CONFLICT DO NOTHING RETURNING 1
"""
UNDO_SEND = "DELETE FROM replies WHERE inbox_id = %(id)s"
FINISH = """
WITH sent AS (
    UPDATE replies SET provider_id = %(provider_id)s, status = greatest(status, 'sent')
    WHERE inbox_id = %(id)s AND %(provider_id)s::text IS NOT NULL
) UPDATE inbox SET done = true WHERE id = %(id)s
"""


class Worker:
    def __init__(self, pool: database.Pool, bot: Bot, http: aiohttp.ClientSession) -> None:
        self._pool, self._bot, self._http = pool, bot, http
        self._news = asyncio.Event()
        self._busy = 0

    async def work(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen())
            while True:
                self._news.clear()
                limit = min(BATCH, AT_ONCE - self._busy)
                claimed = await database.run(self._pool, CLAIM, limit=limit)
                self._busy += len(claimed)
                for row in claimed:
                    tasks.create_task(self._handle(row))
                if len(claimed) < BATCH:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._news.wait(), 1)

    async def _listen(self) -> None:
        async with await AsyncConnection.connect(database.URL, autocommit=True) as connection:
            await connection.execute("LISTEN inbox")
            async for _ in connection.notifies():
                self._news.set()

    async def _handle(self, row: DictRow) -> None:
        try:
            provider_id = await self._reply(row) if row["attempts"] <= MAX_ATTEMPTS else None
            await database.run(self._pool, FINISH, id=row["id"], provider_id=provider_id)
        except Exception:
            logger.exception("Could not answer message %s", row["id"])
        self._busy -= 1
        self._news.set()  # the customer's next message may have been waiting for this one

    async def _reply(self, row: DictRow) -> str | None:
        """The provider's id, or None if an earlier attempt may have sent it."""
        written = row["message"].get("text", {}).get("body", "")
        text = await self._bot.answer(row["phone"], row["provider_id"], written)
        if not await database.run(self._pool, BEGIN_SEND, id=row["id"], text=text):
            return None
        request = {"messaging_product": "whatsapp", "to": row["phone"], "text": {"body": text}}
        request["biz_opaque_callback_data"] = str(row["id"])
        try:
            async with self._http.post(SEND_URL, json=request, raise_for_status=True) as response:
                return str((await response.json())["messages"][0]["id"])
        except (aiohttp.ClientConnectorError, aiohttp.ClientResponseError):  # it did not go out
            await database.run(self._pool, UNDO_SEND, id=row["id"])
            raise


async def main() -> None:
    async with (
        database.new_pool() as pool,
        DefaultAioHttpClient() as to_model,
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(20)) as to_provider,
    ):
        worker = Worker(pool, Bot(pool, to_model), to_provider)
        gc.freeze()
        await worker.work()
