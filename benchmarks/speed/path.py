"""The whole path, from webhook to provider and the statuses that come back, beside baselines."""

from dataclasses import dataclass

from benchmarks.speed import figures, services, traffic
from benchmarks.speed.services import Service
from benchmarks.speed.stack import Stack
from benchmarks.speed.traffic import Round


@dataclass(frozen=True)
class Load:
    name: str
    at_once: int
    model_seconds: float


INSTANT = Load("whole path, instant model", 32, 0)
BUSY = Load("50 conversations, 2 s model", 50, 2)
CROWD = Load("200 conversations, 2 s model", 200, 2)


async def against_commit(stack: Stack, commit: str, rounds: int) -> None:
    with services.balcao(stack) as ours, services.balcao(stack, commit) as theirs:
        ratio = await _compare(stack, ours, theirs, INSTANT, rounds, target=1.3)
    figures.target(f"the same, against its floor: {ratio:.2f} times (1.0)", ratio >= 1)


async def against_langgraph(stack: Stack, rounds: int) -> None:
    with services.balcao(stack) as ours, services.langgraph(stack) as theirs:
        await _compare(stack, ours, theirs, INSTANT, rounds, target=1.0)


async def crowd(stack: Stack, commit: str, rounds: int) -> None:
    with services.balcao(stack) as ours:
        with services.balcao(stack, commit) as theirs:
            await _compare(stack, ours, theirs, CROWD, rounds, target=1.3)
        played = await traffic.play(stack, ours, BUSY.at_once, BUSY.model_seconds)
    share = _share_of_ideal(played, BUSY)
    figures.target(
        f"{BUSY.name}: {played.rate:.1f} turns/s, {share:.2f} of the ideal (0.9),"
        f" on {played.connections} connections (25)",
        share >= 0.9 and played.connections <= 25,
    )


async def _compare(
    stack: Stack, ours: Service, theirs: Service, load: Load, rounds: int, target: float
) -> float:
    """Prints the median round, and returns its ratio."""
    for service in (ours, theirs):
        await traffic.warm_up(stack, service)
    pairs = []
    for number in range(rounds):
        played = {
            service.name: await traffic.play(stack, service, load.at_once, load.model_seconds)
            for service in ((theirs, ours) if number % 2 else (ours, theirs))
        }
        pairs.append((played[ours.name], played[theirs.name]))
    pairs.sort(key=_ratio)
    median = pairs[(rounds - 1) // 2]
    ratio, spread = _ratio(median), " ".join(f"{_ratio(pair):.2f}" for pair in pairs)
    text = f"{load.name}: {ratio:.2f} times {theirs.name} ({target}); the rounds: {spread}"
    figures.target(text, ratio >= target)
    for service, side in zip((ours, theirs), median, strict=True):
        figures.note(f"{service.name}: {_describe(side, load)}")
    figures.note(f"a round, on each side: {median[0].turns} messages, model calls and sends")
    return ratio


def _ratio(pair: tuple[Round, Round]) -> float:
    ours, theirs = pair
    return ours.rate / theirs.rate


def _share_of_ideal(played: Round, load: Load) -> float:
    return played.rate * load.model_seconds / load.at_once


def _describe(played: Round, load: Load) -> str:
    share = f" ({_share_of_ideal(played, load):.2f} of the ideal)" if load.model_seconds else ""
    return (
        f"{played.rate:.1f} turns/s{share}; {played.cpu_ms:.1f} ms of CPU a turn,"
        f" and {played.servers_cpu_ms:.1f} in the servers; {played.connections} connections"
    )
