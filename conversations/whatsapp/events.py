"""What providers tell us, in words that belong to none of them."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypedDict

from core.errors import ProviderFailure


class Unreadable(Exception):
    """An item that lacks what its kind needs. It is kept for the admin."""


@dataclass(frozen=True)
class Media:
    source: dict[str, Any]  # for the adapter's `fetch_media`; small, and storable as JSON
    mime_type: str = ""
    name: str = ""
    size: int = 0  # as announced, if it was


class Details(TypedDict, total=False):
    """What a message has beside its text. All of it is the sender's word."""

    voice: bool  # audio recorded in the app
    forwarded: bool
    location: dict[str, str]  # latitude, longitude, name, address
    contacts: list[dict[str, str]]  # name, phone
    order: list[dict[str, str]]  # product, quantity, price
    form: dict[str, str]  # a Flow's answers
    referral: dict[str, str]  # an ad's title, body, url
    offered_by: str  # of a press: the `reference` of the message that had the button
    product: str  # the catalog item asked about
    original_type: str  # the provider's name for an unsupported message


@dataclass(frozen=True)
class Incoming:
    provider_id: str
    ids: tuple[str, ...]  # the customer's; replies go to the first
    kind: str
    text: str = ""  # also a caption, a button's title, or a reaction (empty when removed)
    name: str = ""
    sent_at: datetime | None = None
    details: Details = field(default_factory=Details)
    refers_to: str = ""  # the provider's id of what it quotes or reacts to
    media: Media | None = None


@dataclass(frozen=True)
class Echo:
    """A message from the company's side: one of our sends, or one typed on its phone."""

    message: Incoming  # `ids` are still the customer's, and `name` is empty
    via_api: bool = False  # the provider says that a program sent it, not a person


@dataclass(frozen=True)
class Edit:
    target: str  # the provider's id of the message
    text: str | None  # None if the new text cannot be read
    sent_at: datetime | None = None


@dataclass(frozen=True)
class Deletion:
    target: str


@dataclass(frozen=True)
class IdChange:
    """The customer has a new number or id."""

    provider_id: str
    old_ids: tuple[str, ...]
    new_ids: tuple[str, ...]


@dataclass(frozen=True)
class Preference:
    """The customer turned marketing messages off, or on again, in WhatsApp's own settings."""

    ids: tuple[str, ...]
    stopped: bool
    at: datetime | None


@dataclass(frozen=True)
class Health:
    """News of the number itself."""

    problem: str | None  # a `Number.Problem`; "" when it is well again; None if it does not say
    error: str = ""


@dataclass(frozen=True)
class StatusReport:
    provider_id: str
    status: str
    reference: str = ""  # our own id, if the provider returns it
    failure: ProviderFailure | None = None
    price_category: str = ""  # the provider's, if this report says how the message is priced
    charged: bool = False


@dataclass(frozen=True)
class Ignored:
    rule: str


Event = Incoming | Echo | Edit | Deletion | IdChange | StatusReport | Preference | Health | Ignored
