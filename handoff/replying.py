"""A reply from the composer: what is worth a second look first, and the operator's name."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from conversations.contacts import lock_session
from conversations.models import Message, Session
from core.errors import Conflict
from core.models import User
from core.text import storable
from handoff import actions, canned


class SecondLook(Conflict):
    """Nothing was sent. Repeating the reply with this code among `warned` sends it."""


@transaction.atomic
def send_reply(
    session_id: UUID | str,
    *,
    user: User,
    text: str,
    idempotency_key: str = "",
    sign: bool = False,
    last_seen_message_id: int | None = None,
    warned: Collection[str] = (),
) -> Message:
    session = lock_session(session_id)
    keyed = session.messages.filter(idempotency_key=idempotency_key)
    is_repeat = bool(idempotency_key) and keyed.exists()
    text = storable(text).strip()
    # Anyone else is refused by the action, which is the more useful thing to hear.
    if text and not is_repeat and session.is_active and session.operator_id == user.pk:
        _warn(session, text, last_seen_message_id, warned)
    if text and sign:
        text = f"*{user}:*\n{text}"
    return actions.reply(session_id, user=user, text=text, idempotency_key=idempotency_key)


def remember_signing(user: User, *, sign: bool) -> None:
    user.sign_replies = sign
    user.save(update_fields=["sign_replies"])


def _warn(session: Session, text: str, last_seen: int | None, warned: Collection[str]) -> None:
    if "unfilled" not in warned and (names := canned.variables_in(text)):
        message = _("Not sent yet: fill in %(names)s, or send again to leave it as it is.")
        raise SecondLook("unfilled", message % {"names": ", ".join(names)})
    if "customer_wrote" in warned or last_seen is None:
        return
    if session.messages.filter(author=Message.Author.CUSTOMER, pk__gt=last_seen).exists():
        message = _("Not sent yet: the customer wrote while you typed. Read it, then send again.")
        raise SecondLook("customer_wrote", message)
