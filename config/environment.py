"""Reads the environment, which the settings are made from."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import environ


def load() -> environ.Env:
    """The environment over the working folder's `.env`. An empty value counts as unset."""
    _drop_empty_values()
    if Path(".env").is_file():
        environ.Env.read_env(".env", encoding="utf-8-sig")
        _drop_empty_values()
    return environ.Env(interpolate=False)


def _drop_empty_values() -> None:
    for name in [name for name, value in os.environ.items() if not value]:
        del os.environ[name]


def stored_secret_key(data_dir: Path) -> str:
    """The installation's own key, generated on first use."""
    path = data_dir / "secret-key"
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()
