"""The queries of an ordinary message by step, and what documents and statuses add."""

from benchmarks.speed import content, figures
from benchmarks.speed.stack import Stack, inside

MOST = 33
APART = "typing"  # a courtesy beside the path, which is dropped when it is late


async def run(stack: Stack) -> None:
    with stack.outside.ordinary_answers(after=0), stack.installation() as product:
        plain = await inside(product, "queries")
        content.add_manual(product)
        with_manual = await inside(product, "queries")
    steps, with_manual = plain.pop("message"), with_manual["message"]
    apart = steps.pop(APART, 0)
    with_manual.pop(APART, None)
    figures.target(f"queries, an ordinary message: {_split(steps)} ({MOST})", _total(steps) <= MOST)
    figures.note(f"beside its path, the typing indicator: {apart}")
    figures.note(f"retrieval from a manual adds {_total(with_manual) - _total(steps)}")
    for status, its_steps in plain.items():
        figures.note(f"the status {status} adds {_split(its_steps)}")


def _total(steps: dict[str, int]) -> int:
    return sum(steps.values())


def _split(steps: dict[str, int]) -> str:
    return f"{_total(steps)}: " + ", ".join(f"{step} {count}" for step, count in steps.items())
