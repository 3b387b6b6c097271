"""How long each call of a send may take, and so when a send can only have been abandoned."""

from datetime import timedelta

from core import http

MESSAGE = http.TIMEOUT
CLOUD_UPLOAD = 20
EVOLUTION_FILE = 45


def _longest(*calls: float) -> timedelta:
    """A call waits for a free connection, connects, writes and reads, each within a limit."""
    return timedelta(seconds=sum(2 * http.CONNECT_TIMEOUT + 2 * timeout for timeout in calls))


LONGEST_SEND = _longest(MESSAGE)
LONGEST_FILE_SEND = max(_longest(CLOUD_UPLOAD, MESSAGE), _longest(EVOLUTION_FILE))
