"""What goes wrong with the product's own processes and servers."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from tests.support.product import Product
from tests.support.servers import Postgres, Redis


class Chaos(threading.Thread):
    """Goes through every fault in a seeded order, again and again, one every `pause` seconds."""

    def __init__(self, product: Product, postgres: Postgres, redis: Redis, seed: int, pause: float):
        super().__init__(daemon=True)
        self._product, self._random, self._pause = product, random.Random(seed), pause
        self._faults: dict[str, Callable[[], object]] = {
            **{f"kill {name}": partial(self._kill, name) for name in product.processes},
            "flush Redis": redis.flush,
            "restart Redis": redis.restart,
            "restart PostgreSQL": postgres.restart,
        }
        self._enough = threading.Event()
        self.counts: Counter[str] = Counter()

    def run(self) -> None:
        while True:
            for name in self._random.sample(sorted(self._faults), len(self._faults)):
                if self._enough.wait(self._pause):
                    return
                self._faults[name]()
                self.counts[name] += 1

    def finish(self) -> None:
        self._enough.set()
        self.join()

    def _kill(self, name: str) -> None:
        self._product.kill(name)
        time.sleep(self._random.random())
        self._product.start()
