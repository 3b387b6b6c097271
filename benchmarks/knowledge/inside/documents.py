"""How a search's time and memory grow with the documents."""

import json
import statistics
import sys
import time
import tracemalloc
from pathlib import Path

from django.db import connection

from agents.knowledge.importing import import_files
from agents.knowledge.search import find
from agents.models.knowledge import Document
from benchmarks.knowledge import prose


def grow_to(pages: int) -> None:
    for number in range(Document.objects.count(), pages // prose.PAGES_IN_A_FILE):
        (path := Path(f"manual{number}.md")).write_text(prose.manual(number), encoding="utf-8")
        import_files([path], internal=False)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # as autovacuum soon would


def milliseconds(question: str) -> float:
    start = time.perf_counter()
    if not find(question, internal=False, limit=20):
        raise RuntimeError(f"Nothing was found for {question}")
    return (time.perf_counter() - start) * 1000


def measure(pages: int) -> dict[str, float]:
    grow_to(pages)
    questions = prose.questions()
    times = [min(milliseconds(question) for _ in range(3)) for question in questions]
    tracemalloc.start()
    for question in questions[:8]:
        milliseconds(question)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"ms": statistics.mean(times), "slowest_ms": max(times), "mb": peak / 2**20}


if __name__ == "__main__":
    print(json.dumps([measure(int(pages)) for pages in sys.argv[1:]]))
