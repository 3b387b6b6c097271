"""Whether each part of the installation works."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from core import heartbeats

DATABASE_TIMEOUT_SECONDS = 3
# The connection pool waits far longer than a health check may, so a thread does the waiting.
_prober = ThreadPoolExecutor(max_workers=1, thread_name_prefix="health")


@dataclass(frozen=True)
class Part:
    is_up: bool
    heard_seconds_ago: float | None = None


def parts() -> dict[str, Part]:
    ages = heartbeats.ages()
    found = {"database": Part(_database_answers()), "broker": Part(ages is not None)}
    for name in heartbeats.PARTS:
        age = (ages or {}).get(name)
        found[name] = Part(age is not None and age < heartbeats.SILENT_AFTER_SECONDS, age)
    return found


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Webhooks need only the database, so a proxy must keep sending them while it answers."""
    up = {name: part.is_up for name, part in parts().items()}
    status = "ok" if all(up.values()) else "degraded" if up["database"] else "down"
    passes = status == "ok" if "strict" in request.GET else up["database"]
    listed = {name: "ok" if is_up else "down" for name, is_up in up.items()}
    return JsonResponse({"status": status, "parts": listed}, status=200 if passes else 503)


def _database_answers() -> bool:
    probe = _prober.submit(_query)
    try:
        probe.result(DATABASE_TIMEOUT_SECONDS)
    except (Error, TimeoutError):
        probe.cancel()
        return False
    return True


def _query() -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    finally:
        connection.close()
