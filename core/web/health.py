"""Whether each part of the installation works."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from core import disk
from core.work import heartbeats

DATABASE_TIMEOUT_SECONDS = 3
# The connection pool waits far longer than a health check may, so a thread does the waiting.
_prober = ThreadPoolExecutor(max_workers=1, thread_name_prefix="health")
# Parts that higher packages add. Each may read the database, and gives None while not in use.
PROBES: dict[str, Callable[[], bool | None]] = {}


@dataclass(frozen=True)
class Part:
    is_up: bool
    heard_seconds_ago: float | None = None


def parts() -> dict[str, Part]:
    ages = heartbeats.ages()
    probed = _probe()
    found = {"database": Part(probed is not None), "broker": Part(ages is not None)}
    found["disk"] = Part(disk.state() != "full")
    for name in heartbeats.PARTS:
        age = (ages or {}).get(name)
        found[name] = Part(age is not None and age < heartbeats.SILENT_AFTER_SECONDS, age)
    return found | {name: Part(up) for name, up in (probed or {}).items() if up is not None}


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Webhooks need only the database, so a proxy must keep sending them while it answers."""
    up = {name: part.is_up for name, part in parts().items()}
    status = "ok" if all(up.values()) else "degraded" if up["database"] else "down"
    passes = status == "ok" if "strict" in request.GET else up["database"]
    listed = {name: "ok" if is_up else "down" for name, is_up in up.items()}
    return JsonResponse({"status": status, "parts": listed}, status=200 if passes else 503)


def _probe() -> dict[str, bool | None] | None:
    """None if the database does not answer."""
    probe = _prober.submit(_query)
    try:
        return probe.result(DATABASE_TIMEOUT_SECONDS)
    except (Error, TimeoutError):
        probe.cancel()
        return None


def _query() -> dict[str, bool | None]:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        found: dict[str, bool | None] = {}
        for name, is_up in PROBES.items():
            with suppress(Error):  # such as a pending migration, which stops no proxy
                found[name] = is_up()
        return found
    finally:
        connection.close()
