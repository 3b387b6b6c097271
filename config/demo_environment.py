"""Keeps the demo away from a real installation that shares its folder or environment."""

import os
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from config import environment

INSTALLATION_ONLY = (
    "DATABASE_URL",
    "REDIS_URL",
    "EMAIL_URL",
    "BALCAO_EMAIL_FROM",
    "BALCAO_PUBLIC_URL",
    "BALCAO_SECRET_KEY",
    "BALCAO_OLD_SECRET_KEYS",
)


@contextmanager
def isolated() -> Iterator[None]:
    """Settings read inside this block see the demo's own folder and none of the servers."""
    installation = Path(environment.load().str("BALCAO_DATA_DIR", "data")).expanduser().resolve()
    folder = installation / "demo"
    for path in (installation, folder):
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in INSTALLATION_ONLY:
        os.environ.pop(name, None)
    os.environ["BALCAO_DATA_DIR"] = str(folder)
    try:
        with chdir(folder):  # where there is no `.env` to bring those names back
            yield
    finally:
        os.environ["BALCAO_DATA_DIR"] = str(installation)  # a child process starts from here too
