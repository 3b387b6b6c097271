"""What operators do about a contact, who is named by any of their conversations."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import outgoing
from conversations.customers.contacts import current_session
from conversations.models import Contact, Number, Session, Transition
from conversations.sessions import handoffs, lifecycle
from conversations.sessions.lifecycle import Why
from conversations.states import BOT_STATES, State
from core import audit
from core.errors import Conflict
from core.models import User
from handoff import access
from handoff.actions.ownership import require_active


@transaction.atomic
def write_first(session_id: UUID | str, *, user: User) -> Session:
    """A new conversation of one's own on the same number, or the active one, whoever has it."""
    known = access.lock_session(session_id, user)
    require_active(user)
    latest = current_session(known.contact, known.number_id) or known
    return open_or_join(known.contact, known.number, latest, user)


def open_or_join(
    contact: Contact, number: Number, latest: Session | None, user: User, phone: str = ""
) -> Session:
    """It goes on at the address of `latest`, or else at `phone`. The caller holds the lock."""
    if latest and latest.is_active:
        if not access.sees(user, latest.pk):
            raise Conflict("already_open", _("This contact already has an open conversation."))
        return latest
    if not number.active:
        raise Conflict("number_inactive", _("This conversation's WhatsApp number is turned off."))
    why = Why(Transition.Cause.OPERATOR, timezone.now(), user)
    address = latest.reply_to if latest else phone
    session = lifecycle.open_session(contact, number, address, latest, why)
    handoffs.leave_bot(session, "", why, waiting=False)
    session.operator, session.unread = user, 0
    lifecycle.move(session, State.HUMAN, why)
    outgoing.cancel_bot_messages(session, why.at)
    audit.record("SESSION_STARTED", actor=user, external_id=session.pk)
    return session


@transaction.atomic
def set_never_bot(session_id: UUID | str, *, user: User, never_bot: bool) -> Session:
    """Marking sends what the bot is answering to the queue. Unmarking gives nothing back to it."""
    contact = access.lock_session(session_id, user).contact
    require_active(user)
    if contact.never_bot != never_bot:
        contact.never_bot = never_bot
        contact.save(update_fields=["never_bot"])
        why = Why(Transition.Cause.BOT_OFF, timezone.now(), user)
        if never_bot:
            for session in contact.sessions.filter(state__in=BOT_STATES):
                handoffs.hand_off(session, "", why)
                outgoing.cancel_bot_messages(session, why.at)
        contact.sessions.update(updated_at=why.at)  # each one's page shows the mark
        action = "NEVER_BOT_MARKED" if never_bot else "NEVER_BOT_UNMARKED"
        audit.record(action, actor=user, external_id=contact.pk)
    return Session.objects.get(pk=session_id)
