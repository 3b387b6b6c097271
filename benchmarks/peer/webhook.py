"""Authenticates a webhook, and stores what it brings before it answers."""

import asyncio
import gc
import hmac
import json
import os
from functools import partial

from aiohttp import web
from psycopg.types.json import Jsonb

from benchmarks.peer import database

SECRET = os.environ["APP_SECRET"].encode()
STATUSES = ("sent", "failed", "delivered", "read")

STORE_MESSAGE = """
WITH stored AS (
    INSERT INTO inbox (provider_id, phone, message) VALUES (%(id)s, %(phone)s, %(message)s)
    ON CONFLICT DO NOTHING RETURNING id
) SELECT pg_notify('inbox', '') FROM stored
"""
# By our own reference, since a status may overtake the send's response. It only moves forward.
STORE_STATUS = """
UPDATE replies SET status = %(status)s, status_at = now()
WHERE inbox_id = %(reference)s AND status < %(status)s
"""


async def receive(pool: database.Pool, request: web.Request) -> web.Response:
    body = await request.read()
    expected = b"sha256=" + hmac.digest(SECRET, body, "sha256").hex().encode()
    if not hmac.compare_digest(request.headers.get("X-Hub-Signature-256", "").encode(), expected):
        raise web.HTTPForbidden
    entries = json.loads(body)["entry"]
    for value in (change["value"] for entry in entries for change in entry["changes"]):
        for message in value.get("messages", ()):
            row = {"id": message["id"], "phone": message["from"], "message": Jsonb(message)}
            await database.run(pool, STORE_MESSAGE, **row)
        for report in value.get("statuses", ()):
            status, reference = report["status"], report.get("biz_opaque_callback_data", "")
            if status in STATUSES and reference.isdecimal():
                await database.run(pool, STORE_STATUS, status=status, reference=int(reference))
    return web.Response()


async def main() -> None:
    async with database.new_pool() as pool:
        app = web.Application()
        app.router.add_post("/webhooks/whatsapp/{instance}/", partial(receive, pool))
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", int(os.environ["PORT"]), backlog=1024).start()
        gc.freeze()
        await asyncio.Event().wait()
