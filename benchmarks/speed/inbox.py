"""The inbox with a long history, against a short one."""

from benchmarks.speed import figures
from benchmarks.speed.stack import Stack, inside


async def run(stack: Stack, messages: int) -> None:
    with stack.installation() as product:
        small, large = await inside(product, "inbox", messages)
    for name, before in small.items():
        ratio, limit = large[name] / before, 5 if name.startswith("search") else 1.5
        text = f"{name} at {messages:,} messages: {large[name]:.1f} ms, {ratio:.2f} times"
        figures.target(f"{text} the {before:.1f} ms at 10,000 ({limit})", ratio <= limit)
