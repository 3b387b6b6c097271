"""What a WhatsApp provider must offer. Adapters translate; they never write to the database."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Protocol

from django.http import HttpRequest

from conversations.models import Number
from conversations.whatsapp.events import Event


@dataclass(frozen=True)
class Item:
    """One self-contained piece of a webhook's body, without any of the provider's keys."""

    body: Any
    key: str = ""  # the same on every redelivery; if empty, a digest of the body
    sender: str = ""  # the customer's id, on items that must be read in order


@dataclass(frozen=True)
class Outgoing:
    to: str
    text: str
    reference: str


class Adapter(Protocol):
    # How long after the customer's last message free text may be sent.
    window: timedelta | None

    def handshake(self, number: Number, request: HttpRequest) -> str | None:
        """The answer to the provider's check of the webhook, or None to refuse."""

    def is_authentic(self, number: Number, request: HttpRequest) -> bool: ...

    def split(self, payload: Any) -> Iterator[Item]:
        """Never raises, whatever the JSON: what it cannot split is one item."""

    def parse(self, number: Number, body: Any) -> Event:
        """Raises only Unreadable."""

    def send(self, number: Number, outgoing: Outgoing) -> str:
        """Returns the provider's id. Raises only a ProviderFailure."""
