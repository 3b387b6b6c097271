"""The embedded set-up's memory under steady traffic, in a company with a manual."""

import asyncio
import statistics
import time
from itertools import count

from benchmarks.speed import content, figures
from benchmarks.speed.stack import Stack, processes

SECONDS_BETWEEN_CONVERSATIONS = 4
FLAT = 1.05


async def run(stack: Stack, minutes: float) -> None:
    samples, phones = [], count(5511970000000)
    with stack.installation(embedded=True) as product:
        content.add_manual(product)
        product.start()
        deadline = time.monotonic() + minutes * 60
        while time.monotonic() < deadline:
            pause = asyncio.sleep(SECONDS_BETWEEN_CONVERSATIONS)
            conversation = stack.outside.converse(product.port, str(next(phones)), statuses=True)
            await asyncio.gather(conversation, pause)
            # Pages that the server's two processes share count once; shared libraries in full.
            running = processes(product.processes.values())
            first, *others = (process.memory_full_info() for process in running)
            samples.append((first.rss + sum(other.uss for other in others)) / 2**20)
    third = len(samples) // 3
    middle, last = statistics.mean(samples[third:-third]), statistics.mean(samples[-third:])
    figures.target(
        f"embedded, {minutes:g} minutes, {len(samples)} conversations:"
        f" {max(samples):.0f} MB at most (250);"
        f" {middle:.0f} MB in the middle third and {last:.0f} MB in the last (+5%)",
        max(samples) < 250 and last <= middle * FLAT,
    )
