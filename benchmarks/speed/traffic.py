"""One round of conversations, from the first webhook until the last status is applied."""

import asyncio
import time
from dataclasses import dataclass
from itertools import count
from typing import Any

from psycopg import AsyncConnection

from benchmarks.speed import wire
from benchmarks.speed.outside import SCRIPT
from benchmarks.speed.services import Service
from benchmarks.speed.stack import Stack, cpu_seconds

_CONNECTIONS = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
_phones = count(5511970000000)


@dataclass(frozen=True)
class Round:
    turns: int
    rate: float  # turns a second
    cpu_ms: float  # of the service's own processes, for each turn
    servers_cpu_ms: float  # of PostgreSQL and Redis
    connections: int  # to the database, at most


async def warm_up(stack: Stack, service: Service) -> None:
    """Until every worker is up, with its lazy imports done and its connections open."""
    await wire.until_it_listens(service.port)
    for _ in range(2):
        await play(stack, service, 16)


async def play(stack: Stack, service: Service, at_once: int, model_seconds: float = 0) -> Round:
    """Customers arrive spread over one model call, which is left out of the time."""
    outside, turns = stack.outside, at_once * len(SCRIPT)
    servers = [stack.postgres.process, stack.redis.process]

    async def customer(position: int) -> None:
        await asyncio.sleep(model_seconds * (position + 1) / at_once)
        await outside.converse(service.port, str(next(_phones)), statuses=True)

    async with await AsyncConnection.connect(service.database_url, autocommit=True) as database:
        read_before, _ = await _row(database, service.progress)
        calls_before, connections = outside.calls.copy(), 0
        own_cpu, servers_cpu = cpu_seconds(service.processes.values()), cpu_seconds(servers)
        start = time.perf_counter() + model_seconds
        with outside.ordinary_answers(after=model_seconds):
            playing = asyncio.gather(*map(customer, range(at_once)))
            while not playing.done():
                connections = max(connections, *await _row(database, _CONNECTIONS))
                await asyncio.wait([playing], timeout=0.5)
            await playing
        async with asyncio.timeout(90):
            while await _row(database, service.progress) != (read_before + turns, 0):
                await asyncio.sleep(0.02)
        seconds = time.perf_counter() - start
        own_cpu = cpu_seconds(service.processes.values()) - own_cpu
        servers_cpu = cpu_seconds(servers) - servers_cpu
    calls = outside.calls - calls_before
    if calls["model"] != turns or calls["send"] != turns:
        raise RuntimeError(f"For {turns} messages, {service.name} made these calls: {dict(calls)}")
    to_ms = 1000 / turns
    return Round(turns, turns / seconds, own_cpu * to_ms, servers_cpu * to_ms, connections)


async def _row(database: AsyncConnection[Any], query: str) -> Any:
    return await (await database.execute(query)).fetchone()
