"""Installations of the product for the benchmarks, and what their processes use."""

import asyncio
import json
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

import psutil
import redis

from benchmarks.speed.outside import Outside
from tests.support.product import Product
from tests.support.servers import Postgres, Redis

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
_redis_databases = cycle(range(16))


@dataclass(frozen=True)
class Stack:
    postgres: Postgres
    redis: Redis
    outside: Outside

    @contextmanager
    def installation(
        self, *, embedded: bool = False, manage: list[str] | None = None
    ) -> Iterator[Product]:
        """Migrated and configured, but not started. `manage` is another commit's `manage.py`."""
        settings = {"BALCAO_MODEL": "simulated", "OPENAI_BASE_URL": f"{self.outside.url}/v1"}
        if not embedded:
            settings["DATABASE_URL"] = self.postgres.new_database()
            settings["REDIS_URL"] = self._empty_redis_database()
        with tempfile.TemporaryDirectory() as folder, Product(folder, **settings) as product:
            product.command = manage or product.command
            product.run("migrate")
            product.run("import_company", HERE / "company.yaml", PROVIDERS=self.outside.url)
            yield product

    def _empty_redis_database(self) -> str:
        """Installations that run side by side must not take each other's tasks."""
        url = f"redis://127.0.0.1:{self.redis.port}/{next(_redis_databases)}"
        with redis.Redis.from_url(url) as client:
            client.flushdb()
        return url


async def json_from(*command: object, **options: Any) -> Any:
    """Run a program to its end; its last line is JSON."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*map(str, command), stdout=pipe, **options)
    output, _ = await process.communicate()
    if process.returncode:
        raise RuntimeError(f"{command} failed")
    return json.loads(output.splitlines()[-1])


async def inside(product: Product, module: str, *arguments: object) -> Any:
    """Run one of `benchmarks.speed.inside`'s modules with the installation's settings."""
    env = product.env | {"PYTHONPATH": str(ROOT)}
    name = f"benchmarks.speed.inside.{module}"
    return await json_from(sys.executable, "-m", name, *arguments, env=env, cwd=product.folder)


def processes(started: Iterable[Any]) -> list[psutil.Process]:
    """Those that were started, each followed by its children."""
    parents = [psutil.Process(process.pid) for process in started]
    return [member for parent in parents for member in (parent, *parent.children())]


def cpu_seconds(started: Iterable[Any]) -> float:
    total = 0.0
    for process in processes(started):
        with suppress(psutil.NoSuchProcess):  # its parent's figure includes it from now on
            total += sum(process.cpu_times()[:4])
    return total
