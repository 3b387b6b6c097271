"""The inbox with a long history, against a short one."""

import statistics

from benchmarks.speed import figures
from benchmarks.speed.stack import Stack, inside


async def run(stack: Stack, messages: int) -> None:
    with stack.installation() as product:
        rounds = await inside(product, "inbox", messages)
    for name in rounds[0][0]:
        pairs = [(small[name], large[name]) for small, large in rounds]
        before, after = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(large / small for small, large in pairs)
        limit = 5 if name.startswith("search") else 1.5
        text = f"{name} at {messages:,} messages: {after:.1f} ms, {ratio:.2f} times"
        figures.target(f"{text} the {before:.1f} ms at 10,000 ({limit})", ratio <= limit)
