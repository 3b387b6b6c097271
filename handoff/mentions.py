"""`@username` in a private note."""

import re
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from conversations.sessions import chains
from core import outbox
from core.models import User
from core.text import fold
from handoff import access
from handoff.models import Mention, Note

# Not after a letter, where it would be an e-mail address. The rest is what a username may hold.
_MENTION = re.compile(r"(?<!\w)@([\w.@+-]+)")
LISTED_FOR = timedelta(days=7)  # once seen


def named_in(note: Note) -> list[User]:
    """The author's active colleagues, whatever the case, accents and punctuation after the name."""
    if not (words := _MENTION.findall(note.text)):
        return []
    team = list(User.objects.filter(is_active=True))
    exact = {member.username: member for member in team}
    loose = {fold(member.username): member for member in team}
    found = (
        exact.get(word) or exact.get(bare := word.rstrip(".@+-")) or loose.get(fold(bare))
        for word in words
    )
    return [member for member in dict.fromkeys(found) if member and member.pk != note.author_id]


def notify(note: Note) -> None:
    """Call it in the note's transaction. A mention gives nobody sight of a conversation."""
    for member in named_in(note):
        if access.sees(member, note.session_id):
            note.mentions.create(user=member)
            outbox.emit("note.mentioned", note_id=note.pk, user_id=member.pk)


def left_out(note: Note) -> list[User]:
    """Those whom it names and who were not notified."""
    named = named_in(note)
    return [member for member in named if not note.mentions.filter(user=member).exists()]


def unseen(user: User) -> QuerySet[Mention]:
    return Mention.objects.filter(user=user, seen=False)


def listed(user: User) -> QuerySet[Mention]:
    recent = Mention.objects.filter(user=user, note__created_at__gt=timezone.now() - LISTED_FOR)
    return recent | unseen(user)


def mark_seen(session_id: UUID, user: User) -> None:
    """Those of the whole thread. With none to mark, nothing is written."""
    if unseen(user).exists() and (session := access.sessions(user).filter(pk=session_id).first()):
        unseen(user).filter(note__session__in=chains.links(session)).update(seen=True)
