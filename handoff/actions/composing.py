"""A reply from the composer: what is worth a second look first, and the operator's name."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from conversations.models import Message, Session
from core.errors import Conflict
from core.models import User
from core.text import storable
from handoff import access, canned
from handoff.actions import replying


class SecondLook(Conflict):
    """Nothing was sent. Repeating the reply with this code among `warned` sends it."""

    def __init__(self, code: str, detail: str, last_message_id: int | None = None) -> None:
        super().__init__(code, detail)
        self.last_message_id = last_message_id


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
    quoted_message_id: int | None = None,
) -> Message:
    session = access.lock_session(session_id, user)
    text = storable(text).strip()
    if text and not was_sent(session_id, idempotency_key):
        look_again(session, user, text, last_seen_message_id, warned)
    if text and sign:
        text = f"*{user}:*\n{text}"
    return replying.reply(
        session_id,
        user=user,
        text=text,
        idempotency_key=idempotency_key,
        quoted_message_id=quoted_message_id,
    )


def was_sent(session_id: UUID | str, idempotency_key: str) -> bool:
    keyed = Message.objects.filter(session__pk=session_id, idempotency_key=idempotency_key)
    return bool(idempotency_key) and keyed.exists()


def remember_signing(user: User, *, sign: bool) -> None:
    user.sign_replies = sign
    user.save(update_fields=["sign_replies"])


def look_again(
    session: Session, user: User, text: str, last_seen: int | None, warned: Collection[str]
) -> None:
    """Raises `SecondLook` for a reply or a file's caption that deserves one."""
    if not session.is_active or session.operator_id != user.pk:
        return  # the action refuses, which is the more useful thing to hear
    if "unfilled" not in warned and (names := canned.variables_in(text)):
        message = _("Not sent yet: fill in %(names)s, or send again to leave it as it is.")
        raise SecondLook("unfilled", message % {"names": ", ".join(names)})
    if "customer_wrote" in warned or last_seen is None:
        return
    unseen = session.messages.filter(author=Message.Author.CUSTOMER, pk__gt=last_seen)
    if newest := unseen.order_by("pk").last():
        message = _("Not sent yet: the customer wrote while you typed. Read it, then send again.")
        raise SecondLook("customer_wrote", message, newest.pk)
