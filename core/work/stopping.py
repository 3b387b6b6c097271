"""Set once this process has been told to stop. From then on it starts no new work."""

import threading

stopping = threading.Event()
