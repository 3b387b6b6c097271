"""Where the whole path's time in Python goes, by sampling every process with py-spy."""

import re
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.speed import figures, services, traffic
from benchmarks.speed.path import INSTANT
from benchmarks.speed.stack import ROOT, Stack

# A sample belongs to the first step that its stack mentions.
STEPS = {
    "webhooks": ("django/core/handlers/", "granian/"),
    "statuses": ("apply_report (", "conversations/send/receipts.py"),
    "turn": ("conversations/bot/turn.py", "agents/llm/"),
    "intake": ("conversations/receive/",),
    "typing": ("conversations/bot/presence.py",),
    "send": ("core/outbox/running.py", "conversations/send/"),
    "sweeps": ("core/work/ticks.py", "celery/beat.py"),
    "publishing tasks": ("core/work/broker.py", "core/work/batching.py"),
    "taking tasks": ("celery/", "kombu/", "core/work/lanes.py"),
}
# And to the layer of its innermost frame that has one.
LAYERS = {
    "database driver": re.compile(r"site-packages/psycopg"),
    "ORM": re.compile(r"site-packages/django/db/"),
    "model SDK": re.compile(r"site-packages/openai/"),
    "HTTP client": re.compile(r"site-packages/(httpx|httpcore|h11)"),
    "Celery and Redis": re.compile(r"site-packages/(celery|kombu|redis)/"),
    "web server and Django": re.compile(r"site-packages/(granian|whitenoise|django/(core|http))/"),
    "Balcão's own code": re.compile(rf"\({re.escape(str(ROOT))}/(?!\.venv/)"),
}


async def run(stack: Stack, rounds: int, keep_in: Path | None) -> None:
    with services.balcao(stack) as service, tempfile.TemporaryDirectory() as folder:
        await traffic.warm_up(stack, service)
        with _sampling(service, Path(folder)):
            for _ in range(rounds):
                await traffic.play(stack, service, INSTANT.at_once)
        lines = [line for path in Path(folder).iterdir() for line in path.read_text().splitlines()]
    if not lines:
        raise RuntimeError("py-spy took no samples: it needs the right to trace other processes")
    if keep_in:
        keep_in.write_text("\n".join(lines))
    figures.note(f"profile by step, {_shares(lines, _step)}")
    figures.note(f"profile by layer, {_shares(lines, _layer)}")


@contextmanager
def _sampling(service: services.Service, folder: Path) -> Iterator[None]:
    """Only the thread that holds the GIL counts, so waiting does not."""
    record = [str(Path(sys.executable).with_name("py-spy")), "record", "--format", "raw", "--gil"]
    record += ["--nonblocking", "--subprocesses", "--full-filenames"]
    spies = [
        subprocess.Popen(
            [*record, "--pid", str(process.pid), "--output", str(folder / name)],
            stdout=subprocess.DEVNULL,
        )
        for name, process in service.processes.items()
    ]
    try:
        yield
    finally:
        for spy in spies:
            spy.send_signal(signal.SIGINT)  # on which it writes its file
            spy.wait()


def _shares(lines: list[str], group_of: Callable[[str], str]) -> str:
    counts: Counter[str] = Counter()
    for line in lines:
        frames, _, times = line.rpartition(" ")
        counts[group_of(frames)] += int(times)
    shares = ", ".join(f"{group} {n / counts.total():.0%}" for group, n in counts.most_common())
    return f"of {counts.total()} samples: {shares}"


def _step(frames: str) -> str:
    steps = (step for step, marks in STEPS.items() if any(mark in frames for mark in marks))
    return next(steps, "other")


def _layer(frames: str) -> str:
    inner_first = reversed(frames.split(";"))
    layers = (name for frame in inner_first for name, mark in LAYERS.items() if mark.search(frame))
    return next(layers, "other")
