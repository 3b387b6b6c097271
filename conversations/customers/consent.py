"""The one check that whatever the company starts must pass: when queued, and when it leaves."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from conversations.models import Contact, Message, Session
from core.errors import Conflict

Purpose = Message.Purpose
_MARKETING = (Purpose.MARKETING, Purpose.NUDGE)
_REFUSED: dict[str, tuple[str, ...]] = {
    Contact.OptOut.MARKETING: _MARKETING,
    Contact.OptOut.ALL: (*_MARKETING, Purpose.OUTREACH, Purpose.RATING),
}


def refused_purposes(contact: Contact) -> tuple[str, ...]:
    return _REFUSED.get(contact.opted_out, ())


def allows(contact: Contact, purpose: str) -> bool:
    return purpose not in refused_purposes(contact)


def check(contact: Contact, purpose: str) -> None:
    """Read the contact under its lock."""
    if not allows(contact, purpose):
        raise Conflict(*reason())


def reason() -> tuple[str, str]:
    return "opted_out", _("This customer asked not to receive such messages.")


def purpose_of_reply(session: Session) -> str:
    """A person's message starts something until the customer has written in the conversation."""
    return "" if _customers_messages(session).exists() else Purpose.OUTREACH


def purpose_of_template(session: Session, *, marketing: bool) -> str:
    """It is an answer, however late, to what the customer asked after opting out."""
    if marketing:
        return Purpose.MARKETING
    since = session.contact.opted_out_at
    asked = since and _customers_messages(session).filter(created_at__gt=since).exists()
    return "" if asked else Purpose.OUTREACH


def _customers_messages(session: Session) -> QuerySet[Message]:
    within = Q(session__chain=session.chain) if session.chain else Q(session=session)
    written = Message.objects.filter(
        within, contact=session.contact_id, author=Message.Author.CUSTOMER
    )
    return written.exclude(handled_by__in=(Message.Handler.NO_REPLY_DUE, Message.Handler.OPT_OUT))
