"""What a conversation asks of the model: how many calls, and how much input."""

import json
import operator
import statistics
from itertools import takewhile

from benchmarks.speed import baselines, content, figures
from benchmarks.speed.outside import SCRIPT
from benchmarks.speed.stack import Stack

Call = tuple[str, str]  # the agent, and the text of all the messages that it was sent
CALLS_BY_TURN = [1, 2, 1, 2, 1, 1]  # a new agent answers in the same turn


async def run(stack: Stack, commit: str) -> None:
    ours = await _converse(stack)
    with baselines.exported(commit) as manage:
        theirs = await _converse(stack, manage)
    by_turn = [len(calls) for calls in ours]
    text = f"model calls by turn: {by_turn} (1, and 2 where the agent changes)"
    figures.target(text, by_turn == CALLS_BY_TURN)

    our_calls, their_calls = ([call for turn in side for call in turn] for side in (ours, theirs))
    if not (with_passages := sum("<documento>[" in text for _, text in our_calls)):
        raise RuntimeError("No request came with a passage of the manual")
    ratio = _size(our_calls) / _size(their_calls)
    text = f"input with {content.ITEMS} items and {content.PAGES} pages, counted in characters"
    figures.target(f"{text}: {ratio:.3f} of {commit}'s (0.1)", ratio <= 0.1)
    figures.note(f"this checkout: {_describe(our_calls)}; {with_passages} came with passages")
    figures.note(f"{commit}: {_describe(their_calls)}")


async def _converse(stack: Stack, manage: list[str] | None = None) -> list[list[Call]]:
    """The calls of each turn."""
    outside, turns = stack.outside, []
    with stack.installation(embedded=True, manage=manage) as product:
        content.add_catalog(product)
        content.add_manual(product)
        product.start()
        for text in SCRIPT:
            outside.prompts = []
            await outside.converse(product.port, "5511970000000", (text,))
            turns.append([(agent, _text_of(request)) for agent, request in outside.prompts])
    outside.prompts = None
    return turns


def _text_of(request: bytes) -> str:
    return "".join(message["content"] for message in json.loads(request)["messages"])


def _size(calls: list[Call]) -> int:
    return sum(len(text) for _, text in calls)


def _describe(calls: list[Call]) -> str:
    last: dict[str, str] = {}
    fresh = []
    for agent, text in calls:
        if agent in last:
            fresh.append(len(text) - sum(takewhile(bool, map(operator.eq, last[agent], text))))
        last[agent] = text
    return (
        f"{_size(calls):,} in {len(calls)} calls;"
        f" {statistics.mean(fresh):,.0f} a call follow the prefix that a provider can cache"
    )
