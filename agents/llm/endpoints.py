"""Where chat requests go: the first model and, if one is set, the fallback."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings


@dataclass(frozen=True, eq=False)
class Endpoint:
    name: str  # in traces and the log
    model: str
    base_url: str
    api_key: str = field(repr=False)
    options: Mapping[str, Any] = field(repr=False)


def first() -> Endpoint:
    model = settings.MODEL
    return Endpoint(
        model, model, settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY, settings.MODEL_OPTIONS
    )


def fallback() -> Endpoint | None:
    """It borrows the first's key only at the first's own address."""
    if not (settings.MODEL and (model := settings.FALLBACK_MODEL)):
        return None
    base_url = settings.FALLBACK_BASE_URL or settings.OPENAI_BASE_URL
    is_same_address = base_url.rstrip("/") == settings.OPENAI_BASE_URL.rstrip("/")
    return Endpoint(
        f"{model} (fallback)" if model == settings.MODEL else model,
        model,
        base_url,
        settings.FALLBACK_API_KEY or (settings.OPENAI_API_KEY if is_same_address else ""),
        settings.FALLBACK_MODEL_OPTIONS,
    )
