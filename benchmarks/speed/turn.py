"""The turn alone, against the LangGraph bot in `benchmarks/peer`; and what it asks of the model."""

import operator
import os
import statistics
import subprocess
import sys
from itertools import takewhile
from pathlib import Path
from typing import Any

from benchmarks.speed import figures
from benchmarks.speed.outside import SCRIPT
from benchmarks.speed.stack import ROOT, Stack, inside, json_from
from tests.support.servers import free_port

PEER = ROOT / "benchmarks" / "peer"
CONVERSATIONS = 64
ROUNDS = 3


async def run(stack: Stack) -> None:
    python, port = _peer_python(), free_port()

    async def play_both(threads: int) -> tuple[Any, Any]:
        return await inside(product, "turns", CONVERSATIONS, threads), await json_from(
            *(python, PEER / "langgraph_turns.py", "--conversations", CONVERSATIONS),
            *("--model-url", f"http://127.0.0.1:{port}/v1", "--concurrency", threads),
            *("--database-url", stack.postgres.new_database()),
        )

    mock = [str(python), str(PEER / "mock_model.py"), "--port", str(port)]
    with stack.installation() as product, subprocess.Popen(mock) as model:
        try:
            for threads in (1, 16):
                rounds = sorted([await play_both(threads) for _ in range(ROUNDS)], key=_ratio)
                ours, theirs = middle = rounds[ROUNDS // 2]
                figures.target(
                    f"turn, {threads} at once: {ours['turns_per_s']:.0f}/s, {_ratio(middle):.2f} of"
                    f" LangGraph's {theirs['turns_per_s']:.0f}/s (1.0);"
                    f" CPU {ours['cpu_ms_per_turn']:.1f} ms against"
                    f" {theirs['cpu_ms_per_turn']:.1f} ms",
                    _ratio(middle) >= 1,
                )
        finally:
            model.terminate()
    figures.note(f"queries in an ordinary turn: {ours['queries']}")


def _ratio(pair: tuple[Any, Any]) -> float:
    ours, theirs = pair
    return float(ours["turns_per_s"] / theirs["turns_per_s"])


async def run_model_cost(stack: Stack) -> None:
    outside, calls = stack.outside, []
    prompts: list[tuple[str, bytes]] = []
    with stack.installation(embedded=True) as product:
        product.start()
        outside.prompts = prompts
        for text in SCRIPT:
            before = len(prompts)
            await outside.converse(product.port, "5511970000000", (text,))
            calls.append(len(prompts) - before)
        outside.prompts = None
    ordinary = [n for n, text in zip(calls, SCRIPT, strict=True) if text not in SCRIPT[1:4:2]]
    text = f"model calls by turn: {calls} (1, and 2 where the agent changes)"
    figures.target(text, set(ordinary) == {1})

    last: dict[str, bytes] = {}
    fresh = []
    for agent, request in prompts:
        if agent in last:
            same = takewhile(bool, map(operator.eq, last[agent], request))
            fresh.append(len(request) - sum(same))
        last[agent] = request
    size = statistics.mean(len(request) for _, request in prompts)
    figures.note(f"{statistics.mean(fresh):.0f} of a request's {size:.0f} bytes follow the prefix")


def _peer_python() -> Path:
    """Its packages live in an environment of their own."""
    folder = Path(os.environ.get("BENCH_PEER_VENV") or ROOT / ".venv" / "peer")
    python = folder / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    if subprocess.run([python, "-c", "import langgraph"], capture_output=True).returncode:
        install = ["-m", "pip", "install", "-q", "-r", str(PEER / "requirements.txt")]
        subprocess.run([python, *install], check=True)
    return python
