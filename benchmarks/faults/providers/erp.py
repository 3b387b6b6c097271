"""The company's own system, which lookups ask about an order. Half of its answers are bad."""

import time
from collections import Counter
from collections.abc import Mapping
from itertools import cycle
from typing import Any

from benchmarks.faults.providers.weather import HANG_SECONDS
from tests.support.providers import HANG_UP, Providers, Request

OWN, ANOTHERS = "em produção", "de outra pessoa"
MISHAPS = {
    "another's": (200, {"status": ANOTHERS, "cliente": {"telefone": "5521988887777"}}),
    "error": (500, {}),
    "hang": HANG_UP,
    "sign-in page": (200, b"<html>Entrar</html>"),
    "cut": HANG_UP,
    "missing": (404, {}),
}


class Erp:
    def __init__(self, providers: Providers, owners: Mapping[str, str]) -> None:
        """`owners` gives the phone of each order's customer."""
        self._owners = owners
        self._turns = cycle([turn for mishap in MISHAPS for turn in ("right", mishap)])
        self.counts: Counter[str] = Counter()
        providers.on("GET", "/erp/pedidos/.*", self._answer)

    def _answer(self, request: Request) -> Any:
        turn = next(self._turns)
        self.counts[turn] += 1
        if turn == "hang":
            time.sleep(HANG_SECONDS)
        phone = self._owners[request.path.rpartition("/")[2]]
        return MISHAPS.get(turn, (200, {"status": OWN, "cliente": {"telefone": phone}}))
