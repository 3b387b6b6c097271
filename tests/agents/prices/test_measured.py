"""Holds the figures of docs/agents/price-guard.md, on model-labelled replies."""

from pathlib import Path

import pytest

from tests.agents.prices.measure import measure


@pytest.mark.parametrize(
    ("name", "sent", "blocked"),
    [("held-out", 1, 2), ("development-1", 0, 0), ("development-2", 0, 1), ("development-3", 0, 1)],
)
def test_it_keeps_its_measured_figures(name, sent, blocked):
    result = measure(Path(__file__).parent / "replies" / f"{name}.yaml")
    assert (result.wrong, result.right) == (100, 100)
    assert (len(result.sent), len(result.blocked)) == (sent, blocked)
