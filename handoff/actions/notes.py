"""Private notes. They are rows of their own model, which no sender, prompt or API reads."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from core import audit
from core.errors import Invalid
from core.models import User
from core.text import storable
from handoff import access, mentions
from handoff.models import Note

MAX_NOTE_LENGTH = 10_000


@transaction.atomic
def add_note(session_id: UUID | str, *, user: User, text: str, idempotency_key: str = "") -> Note:
    """By anyone in the team, whatever the conversation's state or owner."""
    text = checked_text(text)
    session = access.lock_session(session_id, user)
    own = session.notes.filter(author=user, idempotency_key=idempotency_key)
    if idempotency_key and (first := own.first()):
        return first
    note = session.notes.create(author=user, text=text, idempotency_key=idempotency_key)
    session.save(update_fields=["updated_at"])
    mentions.notify(note)
    audit.record("NOTE_ADDED", actor=user, external_id=session.pk, note_id=note.pk)
    return note


def checked_text(text: str) -> str:
    text = storable(text).replace("\r\n", "\n").strip()
    if not text:
        raise Invalid("empty_text", _("Write the note first."))
    if len(text) > MAX_NOTE_LENGTH:
        message = _("A note can have %(limit)s characters at most.") % {"limit": MAX_NOTE_LENGTH}
        raise Invalid("text_too_long", message)
    return text
