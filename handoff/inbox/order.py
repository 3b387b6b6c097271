"""The card's items, each with its parameters, and their quote."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agents.prices.quotes import Quote, QuoteLine
from agents.prices.wording import line_label
from agents.profile import Profile, Service
from conversations.models import Session
from handoff.inbox.facts import Fact
from handoff.inbox.formats import key_label
from handoff.quoting import stored
from handoff.registrations import in_words


@dataclass(frozen=True)
class Item:
    name: str
    parameters: list[Fact]


@dataclass(frozen=True)
class Order:
    items: list[Item]
    quote: Quote | None
    confirmed: Quote | None
    is_quotable: bool


def order_of(session: Session, profile: Profile) -> Order:
    entries = stored.items_of(session)
    services = stored.services_by_code(profile, [entry["servico"] for entry in entries])
    names, quote = stored.names_of(session, services), stored.quote_of(session)
    sources = session.field_sources.get("qualification_data", {})  # kept for the first item only
    items = [
        Item(
            # With a quote, the quantity is there.
            names[entry["servico"]] if quote else _with_quantity(entry, names[entry["servico"]]),
            _parameters(
                services.get(entry["servico"]),
                entry["qualification_data"],
                {} if position else sources,
            ),
        )
        for position, entry in enumerate(entries)
    ]
    if not entries and session.qualification_data:
        items = [Item("", _parameters(None, session.qualification_data, sources))]
    is_quotable = bool(quote) or stored.has_prices(profile)
    return Order(items, quote, stored.confirmed_quote(session), is_quotable)


def _with_quantity(entry: Mapping[str, Any], name: str) -> str:
    return line_label(QuoteLine(entry["servico"], name, stored.quantity_of(entry)))


def _parameters(
    service: Service | None, data: Mapping[str, Any], sources: Mapping[str, int]
) -> list[Fact]:
    """Those that the service asks for, given or not, then whatever else the bot noted."""
    asked = {p.key: p.question for p in service.parameters} if service else {}
    values = {key: in_words(data.get(key)) for key in [*asked, *data]}
    return [
        Fact(
            key,
            asked.get(key) or key_label(key),
            value,
            "" if value else "missing",
            sources.get(key),
        )
        for key, value in values.items()
    ]
