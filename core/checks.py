"""What `check --deploy` adds to Django's own checks: each gap, by the variable that closes it."""

import os
from typing import Any

from django.conf import settings
from django.core import checks

SHORTEST_SECRET_KEY = 50  # as Django asks


@checks.register(checks.Tags.security, deploy=True)
def production_environment(**arguments: Any) -> list[checks.CheckMessage]:
    gaps = {
        "balcao.W001": (
            not settings.PUBLIC_URL.startswith("https://"),
            "BALCAO_PUBLIC_URL is not an https:// address.",
            "Setting it also turns on secure cookies, HSTS and the redirect to HTTPS.",
        ),
        "balcao.W002": (
            len(os.environ.get("BALCAO_SECRET_KEY", "")) < SHORTEST_SECRET_KEY,
            f"BALCAO_SECRET_KEY is unset or shorter than {SHORTEST_SECRET_KEY} characters.",
            "Every process needs the same key. If one is already in use (`secret-key` in the "
            "data folder), keep it, or list it in BALCAO_OLD_SECRET_KEYS.",
        ),
        "balcao.W003": (
            "postgresql" not in settings.DATABASES["default"]["ENGINE"],
            "DATABASE_URL does not name a PostgreSQL database.",
            "SQLite serves exactly one process.",
        ),
        "balcao.W004": (
            not settings.REDIS_URL,
            "REDIS_URL is unset.",
            "Without it, workers and beat run inside a single `serve`.",
        ),
        "balcao.W005": (
            settings.DEBUG,
            "BALCAO_DEBUG is on.",
            "Its error pages and logs show internals and customers' data.",
        ),
    }
    return [
        checks.Warning(problem, hint=hint, id=code)
        for code, (found, problem, hint) in gaps.items()
        if found
    ]
