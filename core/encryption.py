"""Provider secrets, encrypted at rest with a ring of keys derived from the secret keys."""

import base64
import hmac
from functools import cache, lru_cache
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.db import models


class Secret(str):
    """A decrypted value, which stays out of tracebacks and debug pages."""

    def __repr__(self) -> str:
        return "Secret()"


class UnreadableSecret(Secret):
    """Encrypted with a key that is not in the ring. It reads as empty and is saved unchanged."""

    token: str


@cache
def _ring(*secret_keys: str) -> MultiFernet:
    keys = (hmac.digest(key.encode(), b"balcao.secrets", "sha256") for key in secret_keys)
    return MultiFernet([Fernet(base64.urlsafe_b64encode(key)) for key in keys])


def key_ring() -> MultiFernet:
    return _ring(str(settings.SECRET_KEY), *map(str, settings.SECRET_KEY_FALLBACKS))


@lru_cache(maxsize=256)
def _decrypt(ring: MultiFernet, token: str) -> Secret:
    """Remembered, since every message reads its number's secrets several times."""
    return Secret(ring.decrypt(token).decode())


class SecretField(models.TextField[str, str]):
    def from_db_value(self, value: str | None, *context: Any) -> Secret:
        if not value:
            return Secret()
        try:
            return _decrypt(key_ring(), value)
        except InvalidToken:
            unreadable = UnreadableSecret()
            unreadable.token = value
            return unreadable

    def get_prep_value(self, value: Any) -> str:
        if isinstance(value, UnreadableSecret):
            return value.token
        return key_ring().encrypt(value.encode()).decode() if value else ""


def same_secret(given: str, expected: str) -> bool:
    """Constant-time comparison. A secret that is not set matches nothing."""
    return bool(expected) and hmac.compare_digest(given.encode(errors="replace"), expected.encode())
