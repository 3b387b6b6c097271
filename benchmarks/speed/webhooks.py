"""How fast the webhook acknowledges."""

import asyncio
import statistics
import subprocess
import sys
import time

from benchmarks.speed import figures, wire
from benchmarks.speed.stack import ROOT, Stack
from tests.support.servers import free_port

CONNECTIONS = 16
SECONDS = 1  # short and in turns, so that both meet the same moods of a shared machine


async def run(stack: Stack, floods: int) -> None:
    with stack.installation() as product:
        product.start()
        await stack.outside.converse(product.port, "5511970000000", ("Oi",))
        waits = await _paced(product.port, per_second=20, count=300)
        p50, p99 = statistics.median(waits), statistics.quantiles(waits, n=100)[-1]
        figures.note(f"webhook at 20 messages/s, workers running: p50 {p50:.0f}, p99 {p99:.0f} ms")

        product.kill(*(name for name in product.processes if name != "serve"))
        port = free_port()
        command = [sys.executable, "-m", "benchmarks.speed.inside.bare", str(port)]
        with subprocess.Popen(command, env=product.env, cwd=ROOT) as bare:
            try:
                await wire.until_it_listens(port)
                rounds = [(await _flood(product.port), await _flood(port)) for _ in range(floods)]
            finally:
                bare.terminate()
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    ratio = statistics.median(mine / bare for mine, bare in rounds)
    text = f"webhook: {ours:.0f}/s, {ratio:.2f} of a bare view's {theirs:.0f}/s (0.4)"
    figures.target(text, ratio >= 0.4)


async def _flood(port: int) -> float:
    deadline = time.monotonic() + SECONDS

    async def connection(number: int) -> int:
        sender, sent = wire.Sender(port), 0
        while time.monotonic() < deadline:
            await sender.post(wire.message(f"55119{number:02}{sent:06}"))
            sent += 1
        sender.close()
        return sent

    return sum(await asyncio.gather(*map(connection, range(CONNECTIONS)))) / SECONDS


async def _paced(port: int, per_second: int, count: int) -> list[float]:
    async def one(number: int) -> float:
        await asyncio.sleep(number / per_second)
        sender, start = wire.Sender(port), time.perf_counter()
        await sender.post(wire.message(f"551196{number % 100:07}"))
        sender.close()
        return (time.perf_counter() - start) * 1000

    return await asyncio.gather(*map(one, range(count)))
