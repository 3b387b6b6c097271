"""What providers tell us, in words that belong to none of them."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from core.errors import ProviderFailure


class Unreadable(Exception):
    """An item that lacks what its kind needs. It is kept for the admin."""


@dataclass(frozen=True)
class Incoming:
    provider_id: str
    ids: tuple[str, ...]  # the customer's; replies go to the first
    kind: str
    text: str = ""
    name: str = ""
    sent_at: datetime | None = None
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class StatusReport:
    provider_id: str
    status: str
    reference: str = ""  # our own id, if the provider returns it
    failure: ProviderFailure | None = None


@dataclass(frozen=True)
class Ignored:
    rule: str


Event = Incoming | StatusReport | Ignored
