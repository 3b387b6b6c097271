"""Taking back a message that has not left yet."""

from django.db import transaction

from conversations import outgoing
from conversations.customers.contacts import lock_session
from conversations.models import Message, Session
from conversations.sessions.selectors import answers_by_people
from conversations.states import BOT_STATES, State
from core import audit
from core.models import Role, User
from handoff import access
from handoff.actions.ownership import require_owner

Author, Status = Message.Author, Message.Status


def may_cancel(session: Session, user: User) -> bool:
    """The bot's replies are cancelled by taking over, so that someone answers instead."""
    if session.state == State.HUMAN:
        return session.operator_id == user.pk or user.has_role(Role.SUPERVISOR)
    return session.state not in BOT_STATES


@transaction.atomic
def cancel_send(message_id: int, *, user: User) -> Message:
    message = access.lock_message(message_id, user)
    session = lock_session(message.session_id) if message.session_id else None
    if session and not may_cancel(session, user):
        require_owner(session, user)
    outgoing.cancel_message(message)
    if session and session.state == State.HUMAN:
        _owe_answer_again(session)
    audit.record(
        "MESSAGE_CANCELLED", actor=user, external_id=message.session_id, message_id=message.pk
    )
    return message


def _owe_answer_again(session: Session) -> None:
    """Queueing the reply had counted the customer as answered."""
    standing = session.messages.exclude(status__in=(Status.CANCELLED, Status.FAILED))
    last_reply = answers_by_people().filter(session=session).last()
    if last_reply is None:
        session.first_reply_at = None
        wrote = session.chain or standing.filter(author=Author.CUSTOMER).exists()
        owed_since = session.handed_off_at if wrote else None
    else:
        later = standing.filter(handled_by=Message.Handler.PERSON, pk__gt=last_reply.pk)
        owed_since = later.values_list("created_at", flat=True).first()
    session.waiting_since = session.waiting_since or owed_since
    if last := standing.exclude(kind=Message.Kind.REACTION).last():
        session.show(last)
    session.save()
