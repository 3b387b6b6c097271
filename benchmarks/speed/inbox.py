"""The inbox, search and reports with a long history, against a short one."""

import statistics

from benchmarks.speed import figures
from benchmarks.speed.stack import Stack, inside

SMALL = 10_000


async def run(stack: Stack, messages: int) -> None:
    for database in ("PostgreSQL", "SQLite"):
        with stack.installation(embedded=database == "SQLite") as product:
            rounds = await inside(product, "inbox", messages, SMALL)
        figures.note(f"{database}, at {messages:,} messages against {SMALL:,}")
        for name in rounds[0][0]:
            pairs = [(small[name], large[name]) for small, large in rounds]
            before, after = map(statistics.median, zip(*pairs, strict=True))
            ratio = statistics.median(large / small for small, large in pairs)
            limit = 5 if name.startswith("search") else 1.5
            text = f"{name}: {after:.1f} ms, {ratio:.2f} times {before:.1f} ms ({limit})"
            figures.target(text, ratio <= limit)
