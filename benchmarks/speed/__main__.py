"""Measures the product beside its baselines, on servers of its own. Targets are in brackets."""

import argparse
import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from benchmarks.speed import figures, inbox, memory, model, path, profile, queries, webhooks
from benchmarks.speed.outside import Outside
from benchmarks.speed.stack import Stack
from tests.support.servers import private_postgres, private_redis

RELEASE = "d6c6500"  # 0.1.0
PARTS: dict[str, Callable[[Stack, argparse.Namespace], Awaitable[None]]] = {
    "webhooks": lambda stack, options: webhooks.run(stack, 3 * options.rounds),
    "path": lambda stack, options: path.against_commit(stack, options.against, options.rounds),
    "peer": lambda stack, options: path.against_langgraph(stack, options.rounds),
    "crowd": lambda stack, options: path.crowd(stack, options.against, (options.rounds + 1) // 2),
    "queries": lambda stack, options: queries.run(stack),
    "profile": lambda stack, options: profile.run(stack, options.rounds, options.stacks),
    "model": lambda stack, options: model.run(stack, options.against),
    "inbox": lambda stack, options: inbox.run(stack, options.messages),
    "memory": lambda stack, options: memory.run(stack, options.minutes),
}


async def run(options: argparse.Namespace) -> None:
    with private_postgres(fsync=True) as postgres, private_redis() as redis:
        stack = Stack(postgres, redis, Outside())
        await stack.outside.start()
        for name in options.only or PARTS:
            await PARTS[name](stack, options)


def main() -> int:
    parser = argparse.ArgumentParser(prog="bin/bench speed", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS)
    parser.add_argument("--against", default=RELEASE, metavar="COMMIT", help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=5, help="of a comparison; 1 is a short run")
    parser.add_argument("--stacks", type=Path, help="a file for the profile's samples, folded")
    parser.add_argument("--messages", type=int, default=1_000_000, help="in the large inbox")
    parser.add_argument("--minutes", type=float, default=15, help="of the memory soak")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    asyncio.run(run(parser.parse_args()))
    return 1 if figures.missed else 0


if __name__ == "__main__":
    sys.exit(main())
