"""How badly a simulated provider behaves."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from tests.support.providers import HANG_UP

HANG_SECONDS = 17  # longer than the product waits
ODDS = {"throttle": 0.02, "refuse": 0.005, "lose": 0.005, "cut": 0.02, "hang": 0.003}


class Weather:
    def __init__(self, seed: int) -> None:
        self._random, self._lock = random.Random(seed), threading.Lock()
        self._began_at: float | None = None
        self._over = threading.Event()
        self.counts: Counter[str] = Counter()

    def roll(self) -> float:
        with self._lock:
            return self._random.random()

    def wait(self, seconds: float) -> None:
        """That long, or until the storm is over."""
        self._over.wait(seconds)

    def begin_storm(self) -> None:
        self._began_at = time.monotonic()

    def end_storm(self) -> None:
        self._over.set()

    @property
    def calm(self) -> bool:
        return self._began_at is None or self._over.is_set()

    @property
    def seconds_of_storm(self) -> float:
        return 0 if self.calm else time.monotonic() - (self._began_at or 0)

    def mishap(self) -> str:
        roll = self.roll()
        for name, odds in () if self.calm else ODDS.items():
            if (roll := roll - odds) < 0:
                self.counts[name] += 1
                return name
        return ""

    def answer(self, act: Callable[[], Any], *, throttled: Any, refused: Any) -> Any:
        """`lose` is a gateway's error before the provider acts; `cut` and `hang` come after."""
        mishap = self.mishap()
        if early := {"throttle": throttled, "refuse": refused, "lose": (502, b"")}.get(mishap):
            return early
        answer = act()
        if mishap == "hang":
            time.sleep(HANG_SECONDS)
        return HANG_UP if mishap in ("cut", "hang") else answer
