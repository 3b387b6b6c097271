"""What a WhatsApp provider must offer. Adapters translate; they never write to the database."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Protocol

from django.http import HttpRequest
from django_stubs_ext import StrOrPromise

from conversations.models import Number
from conversations.whatsapp.events import Event
from core.errors import PermanentFailure, TemporaryFailure


@dataclass(frozen=True)
class Item:
    """One self-contained piece of a webhook's body, without any of the provider's keys."""

    body: Any
    key: str = ""  # the same on every redelivery; if empty, a digest of the body
    sender: str = ""  # the customer's id, on items that must be read in order
    phone_number_id: str = ""  # the company's number, where one address serves several


@dataclass(frozen=True)
class File:
    content: bytes
    mime_type: str
    name: str = ""


@dataclass(frozen=True)
class Quoted:
    """The customer's message that a reply is shown under."""

    provider_id: str
    text: str


@dataclass(frozen=True)
class Outgoing:
    to: str
    text: str  # with a file, its caption
    reference: str
    kind: str = "text"  # or image, document, template, audio (a voice note in mono Ogg Opus)
    file: File | None = None
    template: dict[str, Any] | None = None  # Meta's object: name, language, components
    options: tuple[str, ...] = ()  # of a text: buttons if they fit, else numbered lines
    quoted: Quoted | None = None


class NumberFailure(PermanentFailure):
    """Nothing will leave this number until someone mends it."""

    def __init__(self, code: str, detail: StrOrPromise, problem: Number.Problem) -> None:
        super().__init__(code, detail)
        self.problem = problem


class ConnectionDropped(TemporaryFailure):
    """The provider's own link to WhatsApp is down. It usually comes back within seconds."""

    CODE = "connection_closed"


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

    def check_document(self, mime_type: str) -> None:
        """Raises Invalid if the provider would refuse a document of this type."""

    def send(self, number: Number, outgoing: Outgoing) -> str:
        """Returns the provider's id. Raises only a ProviderFailure."""

    def fetch_media(self, number: Number, source: dict[str, Any], max_bytes: int) -> File:
        """From the provider's own hosts only. Raises only a ProviderFailure."""

    def show_typing(self, number: Number, to: str, provider_id: str) -> None:
        """Mark that message read and show "typing". Raises only a ProviderFailure."""

    def check(self, number: Number) -> str:
        """Test the connection: a sentence for the admin, or a ProviderFailure."""
