"""The SQL that every message runs, from its webhook to its reply. Everything else uses the ORM.

A statement is here because a profile showed that building it cost more than running it. But for
its timestamps, a session changes through `save()` only, where django-fsm guards its state.
"""

import json
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from uuid import UUID

from django.db.models import BigIntegerField

from conversations.models import Contact, Message, Number, Session, WebhookItem
from core import sql

_CONTACT, _SESSION = sql.Columns(Contact, "c"), sql.Columns(Session, "s")
_NUMBER, _ITEM = sql.Columns(Number, "n"), sql.Columns(WebhookItem, "i")
_MESSAGE = sql.Columns(Message, "m")
_RECEIVER = sql.Columns(
    Number, "n", "provider", "phone_number_id", "app_secret", "webhook_secret", "last_event_at"
)
_INPUT = sql.Columns(Message, "m", "session", "text", "edited_at", "deleted_at")

_LOCK_CONTACT = "FOR NO KEY UPDATE OF c"
_REVISION = "(SELECT revision FROM core_company ORDER BY id LIMIT 1)"
# The active one, else the last to end. After a merge that may not be the newest.
_CURRENT_FIRST = "ORDER BY closed_at DESC NULLS FIRST, created_at DESC LIMIT 1"
# An announcement waits in a line of its own, and holds up a reply only while in flight.
_UNFINISHED = "(status = 'sending' OR (status = 'queued' AND session_id IS NOT NULL))"


def receiving_number(instance: str) -> Number | None:
    """With only the fields that storing a webhook needs."""
    found = sql.rows(
        f"SELECT {_RECEIVER} FROM conversations_number n WHERE active AND instance = %s", instance
    )
    return _RECEIVER.read(found[0]) if found else None


def store_item(number_id: int, key: str, sender: str, body: bytes, now: datetime) -> None:
    """A repeat is dropped."""
    sql.write(
        """INSERT INTO conversations_webhookitem
            (number_id, key, sender, body, received_at, status, awaits, note, attempts)
        VALUES (%s, %s, %s, %s, %s, 'pending', '', '', 0) ON CONFLICT DO NOTHING""",
        *(number_id, key, sender, body, now),
    )


def lock_items(
    sender: str, limit: int, *, up_to: int | None = None
) -> list[tuple[WebhookItem, UUID]]:
    """The oldest pending ones, each with its number and the company's revision.

    A second reader of a sender waits. Items of no sender have no order, so readers share them out.
    """
    found = sql.rows(
        f"""SELECT {_ITEM}, {_NUMBER}, {_REVISION}
        FROM conversations_webhookitem i JOIN conversations_number n ON n.id = i.number_id
        WHERE i.status = 'pending' AND i.sender = %s AND i.id <= %s ORDER BY i.id LIMIT %s""",
        *(sender, up_to or BigIntegerField.MAX_BIGINT, limit),
        lock="FOR UPDATE OF i" if sender else "FOR UPDATE OF i SKIP LOCKED",
    )
    items = []
    for row in found:
        item = _ITEM.read(row)
        item.number = _NUMBER.read(row)
        items.append((item, _revision(row)))
    return items


def save_outcome(item: WebhookItem) -> None:
    sql.write(
        """UPDATE conversations_webhookitem
        SET status = %s, note = %s, attempts = %s, contact_id = %s, awaits = %s WHERE id = %s""",
        *(str(item.status), item.note, item.attempts, item.contact_id, item.awaits, item.pk),
    )


def finish_items(contact_of_item: dict[int, int]) -> None:
    if contact_of_item:
        pairs = ", ".join(["(%s, %s)"] * len(contact_of_item))
        sql.write(
            f"""WITH done (item, contact) AS (VALUES {pairs})
            UPDATE conversations_webhookitem SET status = 'done', note = '',
                attempts = attempts + 1,
                contact_id = (SELECT contact FROM done WHERE item = id)
            WHERE id IN (SELECT item FROM done)""",
            *chain.from_iterable(contact_of_item.items()),
        )


def is_awaited(provider_id: str) -> bool:
    waiting = "SELECT 1 FROM conversations_webhookitem WHERE status = 'waiting' AND awaits = %s"
    return bool(sql.rows(waiting, provider_id))


def stored_message(number_id: int, provider_id: str) -> Message | None:
    found = sql.rows(
        f"""SELECT {_MESSAGE} FROM conversations_message m
        WHERE provider_id > '' AND provider_id = %s AND number_id = %s""",
        *(provider_id, number_id),
    )
    return _MESSAGE.read(found[0]) if found else None


def lock_contact(contact_id: int) -> Contact | None:
    return _lock_contact("id = %s", contact_id)


def lock_contact_of(message_id: int) -> Contact | None:
    owner = "id = (SELECT contact_id FROM conversations_message WHERE id = %s)"
    return _lock_contact(owner, message_id)


def lock_owner_of_all(keys: set[str]) -> Contact | None:
    """None unless one contact has every one of these ids."""
    owns = "id = (SELECT contact_id FROM conversations_contactid WHERE key = %s)"
    return _lock_contact(" AND ".join([owns] * len(keys)), *keys) if keys else None


def _lock_contact(condition: str, *values: object) -> Contact | None:
    statement = f"SELECT {_CONTACT} FROM conversations_contact c WHERE {condition}"
    found = sql.rows(statement, *values, lock=_LOCK_CONTACT)
    return _CONTACT.read(found[0]) if found else None


def current_session(contact_id: int, number_id: int) -> Session | None:
    found = sql.rows(
        f"""SELECT {_SESSION} FROM conversations_session s
        WHERE contact_id = %s AND number_id = %s {_CURRENT_FIRST}""",
        *(contact_id, number_id),
    )
    return _SESSION.read(found[0]) if found else None


def save_due_turn(contact: Contact) -> None:
    sql.write(
        "UPDATE conversations_contact SET turn_due_at = %s, burst_started_at = %s WHERE id = %s",
        *(contact.turn_due_at, contact.burst_started_at, contact.pk),
    )


def session_to_answer(contact_id: int) -> tuple[Session, UUID] | None:
    """That of the oldest message which waits for the bot, and the company's revision."""
    found = sql.rows(
        f"""SELECT {_SESSION}, {_NUMBER}, {_CONTACT}, {_REVISION} FROM conversations_session s
        JOIN conversations_number n ON n.id = s.number_id
        JOIN conversations_contact c ON c.id = s.contact_id
        WHERE s.id = (SELECT session_id FROM conversations_message
            WHERE contact_id = %s AND handled_by = 'pending' ORDER BY id LIMIT 1)""",
        contact_id,
    )
    if not found:
        return None
    session = _session_and_number(found[0])
    session.contact = _CONTACT.read(found[0])
    return session, _revision(found[0])


def chat(session: Session, *, history: int, notices: int, since: datetime) -> list[Message]:
    """Oldest first: what waits for the bot, the newest of the rest, and the latest announcements.

    The announcements are those that left `since` then, and they have no session.
    """
    select = f"SELECT {_MESSAGE} FROM conversations_message m WHERE"
    found = sql.rows(
        f"""{select} session_id = %s AND handled_by = 'pending'
        UNION ALL SELECT * FROM ({select} session_id = %s AND handled_by <> 'pending'
            ORDER BY id DESC LIMIT %s) AS history
        UNION ALL SELECT * FROM ({select} contact_id = %s AND number_id = %s AND created_at >= %s
            AND coalesce(session_id, NULL) IS NULL -- so that it goes by the contact's index
            AND author <> 'customer' AND kind <> 'reaction' AND deleted_at IS NULL
            AND status NOT IN ('queued', 'cancelled', 'failed')
            ORDER BY id DESC LIMIT %s) AS notices""",
        *(session.pk, session.pk, history, session.contact_id, session.number_id, since, notices),
    )
    return sorted(map(_MESSAGE.read, found), key=lambda message: message.pk)


def unanswered_address(message_id: int) -> tuple[Number, str, str] | None:
    """Its active number, its customer's address and its provider's id, while it awaits the bot."""
    found = sql.rows(
        f"""SELECT {_NUMBER}, s.reply_to, m.provider_id FROM conversations_message m
        JOIN conversations_number n ON n.id = m.number_id
        JOIN conversations_session s ON s.id = m.session_id
        WHERE m.id = %s AND m.handled_by = 'pending' AND n.active""",
        message_id,
    )
    return (_NUMBER.read(found[0]), next(found[0]), next(found[0])) if found else None


@dataclass(frozen=True)
class Standing:
    """A conversation as it is when a turn is about to commit."""

    session: Session
    waiting: list[Message]  # for the bot, in any of the contact's sessions; only their input
    has_unread_items: bool  # stored by the webhook, and read by no worker yet
    is_sending: bool


def standing(contact_id: int, session_id: UUID) -> Standing:
    """The caller holds the contact's lock."""
    first, *others = sql.rows(
        f"""SELECT {_INPUT}, {_SESSION}, {_NUMBER},
            EXISTS (SELECT 1 FROM conversations_webhookitem WHERE status = 'pending'
                AND sender IN (SELECT key FROM conversations_contactid WHERE contact_id = %s)),
            EXISTS (SELECT 1 FROM conversations_message WHERE contact_id = %s AND {_UNFINISHED})
        FROM conversations_session s JOIN conversations_number n ON n.id = s.number_id
        LEFT JOIN conversations_message m ON m.contact_id = %s AND m.handled_by = 'pending'
        WHERE s.id = %s ORDER BY m.id""",
        *(contact_id, contact_id, contact_id, session_id),
    )
    waiting = [message for message in map(_INPUT.read, (first, *others)) if message.pk]
    return Standing(_session_and_number(first), waiting, bool(next(first)), bool(next(first)))


def mark_answered(message: Message, turn: UUID) -> None:
    message.handled_by, message.turn = Message.Handler.BOT, turn
    answered = "UPDATE conversations_message SET handled_by = 'bot', turn = %s WHERE id = %s"
    sql.write(answered, turn, message.pk)


def end_turn(contact: Contact) -> None:
    """Frees the lease, and saves what a turn changes. The caller holds the contact's lock."""
    sql.write(
        """UPDATE conversations_contact
        SET lease_token = NULL, lease_until = NULL, turn_attempts = 0, turn_restarts = %s,
            turn_due_at = %s, burst_started_at = %s, recent_turns = %s
        WHERE id = %s""",
        *(contact.turn_restarts, contact.turn_due_at, contact.burst_started_at),
        *(json.dumps(contact.recent_turns), contact.pk),
    )


def unfinished_sends(contact_id: int) -> list[tuple[Message, Session | None]]:
    """Oldest first, each with the contact's current session on its number."""
    found = sql.rows(
        f"""SELECT {_MESSAGE}, {_SESSION}, {_NUMBER}
        FROM (SELECT * FROM conversations_message WHERE contact_id = %s AND {_UNFINISHED}) AS m
        JOIN conversations_number n ON n.id = m.number_id
        LEFT JOIN conversations_session s ON s.id = (SELECT id FROM conversations_session
            WHERE contact_id = m.contact_id AND number_id = m.number_id {_CURRENT_FIRST})
        ORDER BY m.id""",
        contact_id,
    )
    pairs = [(_MESSAGE.read(row), _session_and_number(row)) for row in found]
    return [(message, session if session.pk else None) for message, session in pairs]


def mark_sending(message: Message, current: Session, booked_until: datetime, now: datetime) -> None:
    """`current` keeps the pace, and may be later than the message's own session."""
    message.status, message.status_at = Message.Status.SENDING, now
    sending = "UPDATE conversations_message SET status = 'sending', status_at = %s WHERE id = %s"
    sql.write(sending, now, message.pk)
    sql.write(
        """UPDATE conversations_session SET updated_at = %s, sends_booked_until = %s
        WHERE id IN (%s, %s)""",
        *(now, booked_until, current.pk, message.session_id),
    )


def mark_last_sent(message: Message, provider_id: str, now: datetime) -> bool:
    """False if more waits behind it, or it has changed. The caller holds the contact's lock."""
    changed = sql.write(
        """UPDATE conversations_message
        SET status = 'sent', status_at = %s, provider_id = %s, error_code = '', error = ''
        WHERE id = %s AND contact_id = %s AND session_id = %s
        AND status = 'sending' AND provider_id = '' AND NOT needs_attention
        AND NOT EXISTS (SELECT 1 FROM conversations_message
            WHERE contact_id = %s AND status = 'queued')""",
        *(now, provider_id, message.pk, message.contact_id, message.session_id, message.contact_id),
    )
    return bool(changed)


def touch_session(session_id: UUID, now: datetime) -> None:
    sql.write("UPDATE conversations_session SET updated_at = %s WHERE id = %s", now, session_id)


def _session_and_number(row: sql.Row) -> Session:
    session, number = _SESSION.read(row), _NUMBER.read(row)
    if session.pk:
        session.number = number
    return session


def _revision(row: sql.Row) -> UUID:
    """Nil before the company exists, and so never the cached profile's."""
    return UUID(str(next(row) or UUID(int=0)))
