"""Reads the environment, which the settings are made from."""

import os
import secrets
import tempfile
from contextlib import suppress
from io import StringIO
from pathlib import Path

import environ
from dotenv.parser import parse_stream

from core.text import decode

SETTINGS = ("BALCAO_", "OPENAI_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def load() -> environ.Env:
    """The environment over the working folder's `.env`. An empty value counts as unset."""
    for name in [name for name, value in os.environ.items() if not value]:
        del os.environ[name]
    if (file := Path(".env")).is_file():
        for name, value in _read(file).items():
            if value:
                os.environ.setdefault(name, value)
    return environ.Env(interpolate=False)


def _read(file: Path) -> dict[str, str]:
    """A skipped line could send conversations to the wrong provider, so it stops the start."""
    values = {}
    for line in parse_stream(StringIO(decode(file.read_bytes()), newline=None)):
        if line.key and line.value is not None:
            is_ours = line.key.upper().startswith(SETTINGS)
            values[line.key.upper() if is_ours else line.key] = line.value
        elif line.error or line.key:
            text = line.original.string  # with the empty lines before it; it may hold a secret
            number = line.original.line + text.removesuffix(text.lstrip()).count("\n")
            # Translations load after the settings.
            raise SystemExit(
                f"A linha {number} de .env não tem a forma NOME=valor."
                f" Line {number} of .env is not NAME=value."
            )
    return values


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
