"""Times `migrate` on a long history, while the released web process is sent webhooks."""

import argparse
import asyncio
import signal
import sys
import time
from typing import Any

import httpx2

from benchmarks.speed import baselines, figures, wire
from benchmarks.speed.outside import Outside
from benchmarks.speed.stack import Stack, inside
from tests.support.product import Product
from tests.support.servers import private_postgres, private_redis

RELEASE = "d6c6500"
DATABASES = ("PostgreSQL", "SQLite")
PAUSE = 0.1  # between an answer and the next webhook
WORTH_NAMING = 1  # second


async def post_until(done: asyncio.Task[Any], product: Product) -> list[tuple[bool, float]]:
    """For each webhook, whether it was accepted, and how long its answer took."""
    answers = []
    async with httpx2.AsyncClient(base_url=product.url, timeout=600, trust_env=False) as http:
        while not done.done():
            body, started = wire.message("5511970000000"), time.monotonic()
            headers = {"X-Hub-Signature-256": wire.signature(body)}
            answer = await http.post(wire.WEBHOOK, content=body, headers=headers)
            answers.append((answer.is_success, time.monotonic() - started))
            await asyncio.sleep(PAUSE)
    return answers


async def measure(stack: Stack, released: list[str], database: str, messages: int) -> None:
    with stack.installation(embedded=database == "SQLite", manage=released) as product:
        await inside(product, "released", "fill", messages)
        await asyncio.to_thread(product.run, "migrate", timeout=900)  # builds its search indexes
        product.env["REDIS_URL"] = stack.redis.url  # with which `serve` starts no worker
        product.start(background=False)
        upgrading = asyncio.create_task(inside(product, "released", "upgrade"))
        answers = await post_until(upgrading, product)
        upgrade, stored = await upgrading, await inside(product, "released", "count")

    seconds, megabytes = upgrade["seconds"], upgrade["megabytes"]
    total = f"{sum(seconds.values()):.0f} s, in {megabytes:.0f} MB"
    figures.note(f"{database}, {messages:,} messages: {len(seconds)} steps took {total}")
    for step, took in seconds.items():
        if took >= WORTH_NAMING:
            figures.note(f"{took:7.1f} s  {step}")
    accepted, longest = sum(ok for ok, _ in answers), max(wait for _, wait in answers)
    refused = len(answers) - accepted
    figures.note(f"Webhooks: {accepted} accepted, {refused} refused, longest wait {longest:.1f} s")
    text = f"{stored['webhooks']} webhooks and {stored['messages']:,} messages are stored (all)"
    figures.target(text, stored["webhooks"] >= accepted and stored["messages"] == messages)
    text = f"{stored['records']:,} customers got their record from a registration (some)"
    figures.target(text, stored["records"] > 0)
    if (
        database == "PostgreSQL"
    ):  # SQLite has one writer, and its `serve` migrates before it listens
        figures.target("No webhook was refused, or waited 5 s", not refused and longest < 5)


async def run(options: argparse.Namespace) -> None:
    with (
        baselines.exported(RELEASE) as released,
        private_postgres(fsync=True) as postgres,
        private_redis() as redis,
    ):
        for database in options.databases:
            await measure(Stack(postgres, redis, Outside()), released, database, options.messages)


def main() -> int:
    parser = argparse.ArgumentParser(prog="bin/bench upgrade", description=__doc__)
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--messages", type=int, default=1_000_000)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    asyncio.run(run(parser.parse_args()))
    return 1 if figures.missed else 0


if __name__ == "__main__":
    sys.exit(main())
