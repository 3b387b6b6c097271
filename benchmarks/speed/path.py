"""The whole path, from webhook to provider, on a web process, two workers and beat."""

import asyncio
import time
from itertools import count

import psycopg

from benchmarks.speed import figures
from benchmarks.speed.stack import Stack, cpu_seconds
from tests.support.product import Product

TURNS = 6
MODEL_SECONDS = 2
_phones = count(5511970000000)


async def run(stack: Stack) -> None:
    outside = stack.outside
    outside.scripted = False  # so that every turn is one call
    with stack.installation() as product:
        product.start()
        await _play(stack, product, 8)  # until both workers are up and warm
        cpu = cpu_seconds(product)
        rate, _ = await _play(stack, product, 32)
        cost = (cpu_seconds(product) - cpu) * 1000 / (32 * TURNS)
        figures.note(f"whole path, instant model: {rate:.0f} turns/s, {cost:.0f} ms of CPU each")

        outside.delay = MODEL_SECONDS
        for at_once in (50, 200):
            rate, connections = await _play(stack, product, at_once)
            share = rate / (at_once / MODEL_SECONDS)
            text = f"whole path, {at_once} at once: {rate:.1f} turns/s, {share:.2f} of the ideal"
            if at_once == 50:
                met = share >= 0.9 and connections <= 25
                figures.target(f"{text} (0.9), on {connections} connections (25)", met)
            else:
                figures.note(f"{text}, on {connections} connections")
    outside.delay, outside.scripted = 0, True


async def _play(stack: Stack, product: Product, at_once: int) -> tuple[float, int]:
    """Turns a second, and the most database connections seen. Customers arrive spread over one
    model call, and each one's rate counts from their own first message."""

    async def customer(position: int) -> float:
        await asyncio.sleep(stack.outside.delay * position / at_once)
        start = time.perf_counter()
        await stack.outside.converse(product.port, str(next(_phones)), ("Oi",) * TURNS)
        return time.perf_counter() - start

    playing, most = asyncio.gather(*map(customer, range(at_once))), 0
    others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
    with psycopg.connect(product.env["DATABASE_URL"], autocommit=True) as database:
        while not playing.done():
            most = max(most, database.execute(others).fetchall()[0][0])
            await asyncio.sleep(0.5)
    durations = await playing
    return at_once * TURNS / (sum(durations) / at_once), most
