"""A conversation's items and quote, as they stand."""

import json
from collections.abc import Iterable, Mapping
from decimal import Decimal
from hashlib import sha256
from typing import Any

from agents.prices.quotes import OPERATOR_DISCOUNT, Quote, QuoteAdjustment
from agents.profile import Profile, Service, active_services, service_of
from conversations.briefings import facts_of
from conversations.models import Session
from core.text import storable


def has_prices(profile: Profile) -> bool:
    """Whether the company has anything that a quote could sum."""
    return profile.large_catalog or any(service.pricing for service in profile.services)


def items_of(session: Session) -> list[Mapping[str, Any]]:
    return facts_of(session).all_items


def quantity_of(item: Mapping[str, Any]) -> Decimal | None:
    return None if item["quantidade"] is None else Decimal(str(item["quantidade"]))


def quote_of(session: Session) -> Quote | None:
    return Quote.from_json(session.quote) if session.quote else None


def confirmed_quote(session: Session) -> Quote | None:
    """Only the bot writes `seen_quote`, and it is silent after the yes."""
    seen = session.confirmed_at and session.seen_quote
    return Quote.from_json(seen) if seen else None


def discount_in(quote: Quote | None) -> QuoteAdjustment | None:
    adjustments = quote.adjustments if quote else ()
    return next((a for a in adjustments if a.code == OPERATOR_DISCOUNT), None)


def version_of(session: Session) -> str:
    """Names what somebody saw, so that they change or send only that."""
    seen = [items_of(session), session.adjustments, session.quote]
    return sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]


def services_by_code(profile: Profile, codes: Iterable[str]) -> dict[str, Service]:
    """By exact code: another item's alias must not stand in for one that was withdrawn."""
    if not profile.large_catalog:
        return {service.code: service for service in profile.services}
    rows = active_services().filter(code__in=[storable(code) for code in codes])
    return {row.code: service_of(row, ()) for row in rows}


def names_of(session: Session, services: Mapping[str, Service]) -> dict[str, str]:
    """By code. The quote remembers the name of an item that has left the catalog."""
    quoted = {line["servico"]: line["name"] for line in (session.quote or {}).get("lines", [])}
    codes = (item["servico"] for item in items_of(session))
    return {c: quoted.get(c) or (services[c].name if c in services else c) for c in codes}
