"""What goes wrong with the product's own processes and servers."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from benchmarks.faults.judging import witness
from benchmarks.faults.people.librarian import Librarian
from tests.support.product import Product
from tests.support.servers import Postgres, Redis

KILL_IMPORT, KILL_READER = "kill an import halfway", "kill the workers halfway through an upload"
HALFWAY_WITHIN = 45  # seconds


class Chaos(threading.Thread):
    """Goes through every fault in a seeded order, again and again, one every `pause` seconds."""

    def __init__(
        self,
        product: Product,
        postgres: Postgres,
        redis: Redis,
        librarian: Librarian,
        *,
        seed: int,
        pause: float,
    ) -> None:
        super().__init__(daemon=True)
        self._product, self._random, self._pause = product, random.Random(seed), pause
        self._postgres, self._librarian = postgres, librarian
        self._faults: dict[str, Callable[[], object]] = {
            **{f"kill {name}": partial(self._kill, name) for name in product.processes},
            "flush Redis": redis.flush,
            "restart Redis": redis.restart,
            "restart PostgreSQL": postgres.restart,
        }
        self._enough = threading.Event()
        self.counts: Counter[str] = Counter()
        self._history: list[tuple[float, str]] = []  # when each fault ended

    def run(self) -> None:
        while not self._enough.is_set():
            self._interrupt_documents()  # first, so that even a short run has it
            for name in self._random.sample(sorted(self._faults), len(self._faults)):
                if self._enough.wait(self._pause):
                    return
                self._faults[name]()
                self._note(name)
            self._enough.wait(self._pause)

    def finish(self) -> None:
        if not self.is_alive():
            raise RuntimeError("The faults stopped early, so the run proves nothing.")
        self._enough.set()
        self.join()

    def between(self, start: float, end: float) -> list[str]:
        return [f"{name} at {at - start:.0f} s" for at, name in self._history if start < at < end]

    def _interrupt_documents(self) -> None:
        with self._librarian.start_import() as command:
            self.counts[KILL_IMPORT] += self._until_document(halfway=True)
            command.kill()
        self._until_document(halfway=False)
        if self._librarian.upload() and self._until_document(halfway=True):
            self._kill("worker-1", "worker-2")
            self._note(KILL_READER)

    def _note(self, name: str) -> None:
        self.counts[name] += 1
        self._history.append((time.time(), name))

    def _until_document(self, *, halfway: bool) -> bool:
        return witness.wait_for_stall(self._postgres.url, halfway, HALFWAY_WITHIN)

    def _kill(self, *names: str) -> None:
        self._product.kill(*names)
        time.sleep(self._random.random())
        self._product.start()
