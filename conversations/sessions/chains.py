"""Sessions linked by a transfer or a return to the bot, which people see as one conversation.

No edge leads from a person to a queue or to the bot, so the session ends and another goes on.
"""

from copy import deepcopy

from django.db.models import Q, QuerySet

from conversations.models import Session
from conversations.sessions import lifecycle
from conversations.sessions.lifecycle import Why

# Every link but the last. Without them, a list has each conversation once.
HANDED_ON = Q(outcome__in=Session.LINK_OUTCOMES)

REQUEST = ("service", "qualification_data", "items", "adjustments", "quote", "cadastral_data")
_CARRIED = (
    *REQUEST, "seen_quote", "quote_edited", "field_sources", "segment", "empresa_detectada",
    "summary", "preview", "department_id",
)  # fmt: skip


def links(session: Session) -> QuerySet[Session]:
    """The whole conversation, oldest first."""
    whole = Q(chain=session.chain) if session.chain else Q(pk=session.pk)
    return Session.objects.filter(whole).order_by("created_at")


def last_link(session: Session) -> Session:
    return links(session).exclude(HANDED_ON).last() or session if session.is_handed_on else session


def hand_on(session: Session, outcome: Session.Outcome, why: Why) -> Session:
    """End it, and open the next link in TRIAGE. The caller holds the lock, and saves that link."""
    session.outcome, session.chain = outcome, session.chain or session.pk
    session.snoozed_until = None
    lifecycle.close_unattended(session, why)
    successor = lifecycle.open_successor(session, why)
    successor.chain = session.chain
    for name in _CARRIED:
        setattr(successor, name, deepcopy(getattr(session, name)))
    successor.labels.set(session.labels.all())
    return successor
