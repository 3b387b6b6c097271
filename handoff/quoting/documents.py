"""A conversation's quote as the customer gets it: a message, or a sheet for a PDF."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone, translation
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from agents.prices.quotes import Quote
from agents.prices.wording import quote_text
from conversations.models import Session
from conversations.models.contacts import NAME_KEY
from core.errors import Conflict
from core.models import Company, User
from handoff.quoting import stored
from handoff.quoting.pdf import Sheet
from handoff.registrations import best_known, in_words


def quote_to_send(session: Session) -> Quote:
    if quote := stored.quote_of(session):
        return quote
    raise Conflict("no_quote", _("This conversation has no quote yet."))


def message_of(session: Session, user: User) -> str:
    return _signed(f"Segue o orçamento:\n\n{quote_text(quote_to_send(session))}", user)


def caption_of(user: User) -> str:
    return _signed("Segue o orçamento.", user)


def sheet_of(session: Session, user: User) -> Sheet:
    company, quote = Company.current(), quote_to_send(session)
    with translation.override("pt-br"):
        details = [parameters_text(item) for item in stored.items_of(session)]
    return Sheet(
        company=company.name,
        customer=str(best_known(session).get(NAME_KEY) or session.contact.name),
        reference=reference_of(session),
        day=timezone.localdate(timezone=ZoneInfo(company.timezone)),
        quote=quote,
        details=details,
    )


def reference_of(session: Session) -> str:
    return session.pk.hex[:8]


def parameters_text(item: Mapping[str, Any]) -> str:
    given = item["qualification_data"].items()
    return "; ".join(f"{capfirst(key.replace('_', ' '))}: {in_words(v)}" for key, v in given)


def _signed(text: str, user: User) -> str:
    return f"*{user}:*\n{text}" if user.sign_replies else text
