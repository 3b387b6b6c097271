import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from core.errors import Refusal


def race(*runners):
    """Start them together, each on its own connection. Returns each one's result or refusal."""
    start = threading.Barrier(len(runners))

    def run(runner):
        start.wait()
        try:
            return runner()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    connection.close()
    with ThreadPoolExecutor(len(runners)) as pool:
        return list(pool.map(run, runners))
