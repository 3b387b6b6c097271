from django.db import connection


def release_connection() -> None:
    """Call before waiting on the network, so that slow providers cannot drain the pool."""
    if connection.in_atomic_block:
        raise RuntimeError("A transaction must not be held across a network call")
    if connection.vendor != "sqlite":  # which has no pool, and is slow to reopen
        connection.close()
