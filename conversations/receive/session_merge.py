"""The sessions of two contacts that are being merged. The caller holds both locks."""

from datetime import datetime

from conversations.customers import contacts
from conversations.models import Contact, Message, Session, Transition
from conversations.sessions import lifecycle, summaries
from conversations.sessions.lifecycle import Why
from conversations.sessions.selectors import unanswered
from conversations.states import ACTIVE_STATES, BOT_STATES


def join_sessions(one: Contact, other: Contact, now: datetime) -> None:
    """Leave them one active session on each number, at most."""
    for number_id in set(one.sessions.values_list("number", flat=True)):
        pair = [s for c in (one, other) if (s := contacts.current_session(c, number_id))]
        if len(pair) < 2:
            continue
        heard_last = max(pair, key=lambda s: s.customer_wrote_at or s.created_at)
        wrote_at = max(filter(None, (s.customer_wrote_at for s in pair)), default=None)
        if all(session.is_active for session in pair):
            ended, kept = sorted(pair, key=_progress)
            _absorb(ended, kept, now)
        Session.objects.filter(pk__in=[session.pk for session in pair]).update(
            reply_to=heard_last.reply_to, customer_wrote_at=wrote_at
        )


def _progress(session: Session) -> tuple[int, datetime]:
    """The states are declared in the order in which a session meets them, HUMAN last."""
    return ACTIVE_STATES.index(session.state), session.last_message_at


def _absorb(ended: Session, kept: Session, now: datetime) -> None:
    """The customer sees one chat, so whoever answers must see all of it."""
    if kept.state not in BOT_STATES:
        _leave_to_people(ended, kept, now)
    if ended.last_message_at > kept.last_message_at:
        kept.last_message_at, kept.preview = ended.last_message_at, ended.preview
    kept.save()

    if not ended.summary:
        summaries.write_summary(ended, ask_model=False)
    why = Why(Transition.Cause.MERGED, now, note=str(kept.pk))
    lifecycle.close_unattended(ended, why)
    # An idempotency key is unique within a session.
    taken = kept.messages.filter(idempotency_key__gt="").values("idempotency_key")
    ended.messages.filter(idempotency_key__in=taken).update(idempotency_key="")
    ended.messages.update(session=kept)


def _leave_to_people(ended: Session, kept: Session, now: datetime) -> None:
    if ended.state in BOT_STATES:
        queued = ended.messages.filter(author=Message.Author.BOT, status=Message.Status.QUEUED)
        cancelled = queued.update(status=Message.Status.CANCELLED, status_at=now)
        passed = unanswered(ended).update(handled_by=Message.Handler.PERSON)
        ended.unread = max(1, passed)
        ended.waiting_since = now if passed or cancelled else None
    waits = filter(None, (kept.waiting_since, ended.waiting_since))
    kept.waiting_since = min(waits, default=None)
    kept.unread += ended.unread
    kept.abandoned = kept.abandoned and kept.waiting_since is None
