"""Measures `import_contacts` while a customer talks to the bot. Targets are in brackets."""

import argparse
import asyncio
import itertools
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from openpyxl import Workbook

from benchmarks.speed import figures
from benchmarks.speed.outside import Outside
from benchmarks.speed.stack import Stack
from tests.support.servers import private_postgres, private_redis

DATABASES = {"SQLite": True, "PostgreSQL": False}  # whether the installation is embedded
FORMATS = ("csv", "xlsx")
TIME_RATIO, MEMORY_RATIO = 12, 1.5
HEADER = ["Nome", "Celular", "E-mail", "Cidade", "Código", "Etiquetas"]


class Cost(NamedTuple):
    seconds: float
    memory: int


def write_file(path: Path, rows: int) -> None:
    customers = (
        f"Cliente {n};(41) 9{80_000_001 + n};cliente{n}@example.com;Maringá;{n};grupo {n % 9}"
        for n in range(rows)
    )
    if path.suffix == ".csv":
        path.write_text("\n".join([";".join(HEADER), *customers]), "utf-8")
        return
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(HEADER)
    for customer in customers:
        sheet.append(customer.split(";"))
    book.save(path)


async def measure(stack: Stack, database: str, suffix: str, rows: int) -> Cost:
    with stack.installation(embedded=DATABASES[database]) as product:
        write_file(file := product.folder / f"customers.{suffix}", rows)
        product.start()
        await stack.outside.converse(product.port, "5511960000000", ("Olá",))  # to warm up
        command = [*product.command, "import_contacts", file.name]
        started, slowest, phones = time.monotonic(), 0.0, itertools.count(5511970000000)
        with psutil.Popen(
            command, cwd=product.folder, env=product.env, stdout=subprocess.DEVNULL
        ) as process:
            watching = asyncio.create_task(watch(process, started))
            while not watching.done():
                asked = time.monotonic()
                await stack.outside.converse(product.port, str(next(phones)), ("Olá",))
                slowest = max(slowest, time.monotonic() - asked)
                await asyncio.sleep(0.3)
        if process.returncode:
            raise RuntimeError("The import failed")
    cost = watching.result()
    text = f"{database}, {suffix}, {rows} rows: {cost.seconds:.1f} s, {cost.memory / 2**20:.0f} MB"
    figures.note(f"{text}; the slowest reply meanwhile took {slowest:.1f} s")
    return cost


async def watch(process: psutil.Popen, started: float) -> Cost:
    peak = 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        await asyncio.sleep(0.02)
    return Cost(time.monotonic() - started, peak)


async def run(databases: list[str], formats: list[str]) -> None:
    with private_postgres() as postgres, private_redis() as redis:
        stack = Stack(postgres, redis, Outside())
        await stack.outside.start()
        for database, suffix in itertools.product(databases, formats):
            small, large = [await measure(stack, database, suffix, n) for n in (10_000, 100_000)]
            for what, ratio, most in (
                ("time", large.seconds / small.seconds, TIME_RATIO),
                ("memory", large.memory / small.memory, MEMORY_RATIO),
            ):
                text = f"{database}, {suffix}, 100,000 rows against 10,000: {ratio:.2f} times the"
                figures.target(f"{text} {what} ({most})", ratio <= most)


def main() -> int:
    parser = argparse.ArgumentParser(prog="bin/bench contacts", description=__doc__)
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=list(DATABASES))
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    asyncio.run(run(**vars(parser.parse_args())))
    return 1 if figures.missed else 0


if __name__ == "__main__":
    sys.exit(main())
