"""Measures the search of documents and catalog, on both databases. Targets are in brackets."""

import argparse
import asyncio
import json
import os
import signal
import sys
from pathlib import Path
from typing import Any

from benchmarks.knowledge import prose
from benchmarks.speed import figures
from benchmarks.speed.outside import Outside
from benchmarks.speed.stack import ROOT, Stack, json_from
from tests.support.servers import private_postgres, private_redis

DATABASES = {"SQLite": True, "PostgreSQL": False}  # whether the installation is embedded
EMBEDDINGS = ("BALCAO_EMBEDDING_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY")


async def inside(stack: Stack, database: str, module: str, *arguments: object, **env: str) -> Any:
    with stack.installation(embedded=DATABASES[database]) as product:
        env = product.env | {"PYTHONPATH": str(ROOT)} | env
        command = sys.executable, "-m", f"benchmarks.knowledge.inside.{module}", *arguments
        return await json_from(*command, env=env, cwd=product.folder)


async def retrieval(stack: Stack, options: argparse.Namespace) -> None:
    if not options.questions:
        figures.note("retrieval was not measured: it needs --questions")
        return
    paths = [path.resolve() for path in (options.questions, options.reworded) if path]
    env = {name: os.environ.get(name, "") for name in EMBEDDINGS if options.embeddings}
    digests = set()
    for database in options.databases:
        sets = await inside(stack, database, "retrieval", *paths, **env)
        digests.add(tuple(one["digest"] for one in sets.values()))
        for name, one in sets.items():
            text = f"{database}, {name}: {one['found']:.3f} found; plain BM25 {one['bm25']:.3f}"
            least = 0.95 if name == "as written" else one["bm25"]
            figures.target(f"{text} ({least:.2f})", one["found"] >= least)
    if len(options.databases) > 1:
        figures.target("both databases gave the same texts in the same order", len(digests) == 1)


async def documents(stack: Stack, options: argparse.Namespace) -> None:
    for database in options.databases:
        small, large = await inside(stack, database, "documents", 2_000, 20_000)
        _growth(f"{database}, a search at 20,000 pages against 2,000", small["ms"], large["ms"])
        figures.note(f"the slowest: {large['slowest_ms']:.0f} ms against {small['slowest_ms']:.0f}")
        text = f"a search's memory: {large['mb']:.1f} MB against {small['mb']:.1f} (2 times)"
        figures.target(text, large["mb"] <= 2 * small["mb"])


async def catalog(stack: Stack, options: argparse.Namespace) -> None:
    for database in options.databases:
        small, large = await inside(stack, database, "catalog")
        _growth(f"{database}, a search at 50,000 items against 5,000", small, large)


async def request(stack: Stack, options: argparse.Namespace) -> None:
    with stack.installation(embedded=True) as product:
        items = (f"CX{n};Caixa de papelão modelo {n};{10 + n % 90},50" for n in range(10_000))
        (product.folder / "items.csv").write_text("\n".join(["Código;Nome;Preço", *items]), "utf-8")
        product.run("import_catalog", "items.csv")
        (manuals := product.folder / "manuals").mkdir()
        for number in range(2_000 // prose.PAGES_IN_A_FILE):
            (manuals / f"{number}.md").write_text(prose.manual(number), "utf-8")
        product.run("import_knowledge", manuals)
        product.start()
        calls: list[Any] = []
        stack.outside.prompts = calls
        asked = tuple(f"Quanto custa a caixa? {question}" for question in prose.questions()[:6])
        await stack.outside.converse(product.port, "5511970000000", asked)
    sent = [[each["content"] for each in json.loads(body)["messages"]] for _, body in calls]
    texts = ["".join(contents) for contents in sent]
    if not all("Caixa de papelão modelo" in text and "<documento>[" in text for text in texts):
        raise RuntimeError("A request came without items or passages")
    longest = max(map(len, texts))
    figures.target(f"the longest of six requests: {longest} characters (24,000)", longest <= 24_000)
    prefixes = {contents[0] for contents in sent}
    text = f"different system messages: {len(prefixes)}, of {len(sent[0][0])} characters (one)"
    figures.target(text, len(prefixes) == 1)


def _growth(what: str, small: float, large: float) -> None:
    text = f"{what}: {large:.1f} ms against {small:.1f}, {large / small:.2f} times (3)"
    figures.target(text, large <= 3 * small)


PARTS = {part.__name__: part for part in (retrieval, documents, catalog, request)}


async def run(options: argparse.Namespace) -> None:
    with private_postgres() as postgres, private_redis() as redis:
        stack = Stack(postgres, redis, Outside())
        await stack.outside.start()
        for name in options.only or PARTS:
            await PARTS[name](stack, options)


def main() -> int:
    parser = argparse.ArgumentParser(prog="bin/bench knowledge", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS)
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=list(DATABASES))
    parser.add_argument("--questions", type=Path, help="a data set in SQuAD's format")
    parser.add_argument("--reworded", type=Path, help="as benchmarks/knowledge/reworded.txt")
    parser.add_argument(
        "--embeddings", action="store_true", help=f"for retrieval, from {', '.join(EMBEDDINGS)}"
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    asyncio.run(run(parser.parse_args()))
    return 1 if figures.missed else 0


if __name__ == "__main__":
    sys.exit(main())
