"""What happened with a customer, as far as the viewer may see it."""

from dataclasses import dataclass
from operator import attrgetter

from django.db.models import Exists, OuterRef, QuerySet

from agents.prices.quotes import Quote
from agents.profile import Profile
from conversations.models import Contact, Session
from core.models import User
from handoff import access
from handoff.models import CustomerNote, Note
from handoff.quoting.stored import items_of, names_of, quote_of, services_by_code

NOTES_FROM_CONVERSATIONS = 30


@dataclass(frozen=True)
class Visit:
    session: Session
    about: str
    quote: Quote | None


def conversations(contact: Contact, user: User) -> QuerySet[Session]:
    """Newest first. A chain of linked sessions is one conversation: its last stands for it."""
    seen = access.sessions(user).filter(contact=contact)
    later = Session.objects.filter(
        pk__in=seen, chain=OuterRef("chain"), created_at__gt=OuterRef("created_at")
    )
    rows = seen.filter(~Exists(later)).select_related("operator", "department")
    return rows.order_by("-created_at")


def visits(sessions: list[Session], profile: Profile) -> list[Visit]:
    codes = [item["servico"] for session in sessions for item in items_of(session)]
    services = services_by_code(profile, codes)
    return [Visit(s, ", ".join(names_of(s, services).values()), quote_of(s)) for s in sessions]


def notes(contact: Contact, user: User) -> list[CustomerNote | Note]:
    """Those about the customer, and the latest that were written in their conversations."""
    written = Note.objects.filter(session__contact=contact, kind=Note.Kind.NOTE)
    latest = access.within(written, user).select_related("author").order_by("-pk")
    found: list[CustomerNote | Note] = [
        *contact.notes.select_related("author"),
        *latest[:NOTES_FROM_CONVERSATIONS],
    ]
    return sorted(found, key=attrgetter("created_at"), reverse=True)
