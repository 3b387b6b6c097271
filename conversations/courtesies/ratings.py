"""Asking for a rating, and storing the answer. The caller holds the contact's lock."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from agents.profile import current_profile
from conversations.courtesies import scores
from conversations.courtesies.queueing import chat_of, offer
from conversations.models import Message, Number, Session
from core import outbox

Author, Handler, Status = Message.Author, Message.Handler, Message.Status
ANSWER_WITHIN = timedelta(hours=24)
CORRECT_WITHIN = timedelta(minutes=10)
_NEVER_READ = (Status.QUEUED, Status.CANCELLED, Status.FAILED)


def ask(closed: Session, now: datetime) -> None:
    """After an operator has closed this one conversation."""
    company = current_profile().company
    if not company.ask_rating or closed.outcome == Session.Outcome.SPAM:
        return
    if closed.contact.never_bot or not _customer_wrote(closed):
        return
    # Elsewhere options become numbered text, which the question already is.
    options = scores.OPTIONS if closed.number.provider == Number.Provider.CLOUD else ()
    if offer(closed, Message.Purpose.RATING, company.text_rating, now, options=options):
        closed.rating_asked_at = now
        closed.save(update_fields=["rating_asked_at"])


def take(message: Message, current: Session) -> Session | None:
    """If this message answers a request, store its score, and return the session that it rates."""
    score = scores.read(message.text)
    if score is None or not (session := _session_asked_about(message, current)):
        return None
    if session.rating != score:
        session.rating = score
        session.save(update_fields=["rating", "updated_at"])
        outbox.emit("session.rated", session_id=str(session.pk))
    return session


def _customer_wrote(session: Session) -> bool:
    within = Q(session__chain=session.chain) if session.chain else Q(session=session)
    return chat_of(session).filter(within, author=Author.CUSTOMER).exists()


def _session_asked_about(message: Message, current: Session) -> Session | None:
    before = chat_of(current).filter(pk__lt=message.pk)
    request = _request_answered(message, before, current)
    if request is None or request.session is None or request.status in _NEVER_READ:
        return None
    if message.written_at - request.written_at > ANSWER_WITHIN.total_seconds():
        return None
    first = before.filter(session=request.session, handled_by=Handler.RATING).first()
    if first and message.written_at - first.written_at > CORRECT_WITHIN.total_seconds():
        return None
    return current if request.session_id == current.pk else request.session


def _request_answered(message: Message, before: QuerySet[Message], to: Session) -> Message | None:
    """The one that it quotes or presses; else the request, if nothing else was said since."""
    if message.refers_to:
        about = before.filter(provider_id=message.refers_to).first()
    elif to.is_active or not to.rating_asked_at:
        return None
    else:
        aside = Q(handled_by__in=(Handler.THANKS, Handler.RATING))
        greeting = Q(author=Author.OPERATOR, handled_by=Handler.NO_REPLY_DUE)
        about = before.exclude(aside | greeting).last()
    return about if about and about.purpose == Message.Purpose.RATING else None
