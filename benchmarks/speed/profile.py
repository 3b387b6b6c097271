"""Where the turn's time in Python goes, by sampling its threads with py-spy."""

import asyncio
import subprocess
import sys
from collections import Counter
from pathlib import Path

from benchmarks.speed import figures
from benchmarks.speed.stack import ROOT, Stack

CONVERSATIONS = 128
IN_A_TURN = ("one_turn (", "agents/calling.py", "core/batching.py")
# A sample belongs to the first part that its stack mentions.
PARTS = {
    "model client": ("agents/calling.py",),
    "broker": ("core/broker.py", "core/batching.py"),
    "database driver": ("psycopg", "core/compiled/running.py"),
    "rows to and from models": ("django/db/", "core/compiled/"),
    "prompts and dispatcher": ("conversations/agent_loop.py",),
}


async def run(stack: Stack) -> None:
    with stack.installation() as product:
        samples = product.folder / "samples.txt"
        spy = [Path(sys.executable).with_name("py-spy"), "record", "--gil", "--rate", 200]
        turns = [sys.executable, "-m", "benchmarks.speed.inside.turns", CONVERSATIONS, 1]
        command = list(map(str, [*spy, "--format", "raw", "--output", samples, "--", *turns]))
        # py-spy's exit code is no guide: it often fails to collect a child that has ended.
        await asyncio.to_thread(
            subprocess.run, command, env=product.env, cwd=ROOT, stdout=subprocess.DEVNULL
        )
        counts = _count(samples.read_text().splitlines())
    shares = ", ".join(f"{part} {n / counts.total():.0%}" for part, n in counts.most_common())
    figures.note(f"the turn's profile, of {counts.total()} samples: {shares}")


def _count(lines: list[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in lines:
        frames, _, times = line.rpartition(" ")
        if any(mark in frames for mark in IN_A_TURN):
            parts = (part for part, marks in PARTS.items() if any(m in frames for m in marks))
            counts[next(parts, "other")] += int(times)
    return counts
