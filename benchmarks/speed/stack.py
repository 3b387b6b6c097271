"""Installations of the product for the benchmarks, and what their processes use."""

import asyncio
import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from benchmarks.speed.outside import Outside
from tests.support.product import Product
from tests.support.servers import Postgres, Redis

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@dataclass(frozen=True)
class Stack:
    postgres: Postgres
    redis: Redis
    outside: Outside

    @contextmanager
    def installation(self, *, embedded: bool = False) -> Iterator[Product]:
        """Migrated and configured, but not started."""
        settings = {"BALCAO_MODEL": "simulated", "OPENAI_BASE_URL": f"{self.outside.url}/v1"}
        if not embedded:
            self.redis.flush()
            settings |= {"DATABASE_URL": self.postgres.new_database(), "REDIS_URL": self.redis.url}
        with tempfile.TemporaryDirectory() as folder, Product(folder, **settings) as product:
            product.run("migrate")
            product.run("import_company", HERE / "company.yaml", PROVIDERS=self.outside.url)
            yield product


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


def processes(product: Product) -> list[psutil.Process]:
    parents = [psutil.Process(process.pid) for process in product.processes.values()]
    return [member for parent in parents for member in (parent, *parent.children())]


def cpu_seconds(product: Product) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes(product))
