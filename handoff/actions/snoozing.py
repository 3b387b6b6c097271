"""Putting a conversation aside until later.

Nobody counts as waiting in a snoozed conversation, which keeps it out of every list of work.
"""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from conversations.customers.contacts import lock_session
from conversations.models import Message, Session
from conversations.sessions.selectors import window_is_closed
from conversations.states import State
from core import audit
from core.errors import Conflict, Invalid
from core.models import User
from core.work import ticks
from handoff import access
from handoff.actions.ownership import require_owner

LONGEST = timedelta(days=366)


@transaction.atomic
def snooze(
    session_id: UUID | str,
    *,
    user: User,
    until: datetime | None,
    last_seen_message_id: int | None = None,
) -> Session:
    """With no `until`, it returns now."""
    now = timezone.now()
    if until and not now < until <= now + LONGEST:
        raise Invalid("bad_time", _("Choose a time in the future, within a year."))
    session = access.lock_session(session_id, user)
    require_owner(session, user)
    if until is None:
        if session.snoozed_until:
            _bring_back(session, now)
            audit.record("SESSION_UNSNOOZED", actor=user, external_id=session.pk)
        return session
    if last_seen_message_id is not None and _wrote_after(session, last_seen_message_id):
        raise Conflict("customer_wrote", _("The customer wrote again. Read it before snoozing."))
    session.snoozed_until = until
    session.waiting_since, session.neglected_at, session.unread = None, None, 0
    session.save()
    audit.record("SESSION_SNOOZED", actor=user, external_id=session.pk, until=until.isoformat())
    return session


def outlasts_window(session: Session) -> bool:
    return session.snoozed_until is not None and window_is_closed(session, session.snoozed_until)


def wake_due(now: datetime) -> None:
    ticks.for_each(_due(now).values_list("pk", flat=True), lambda pk: _wake(pk, now))


def _due(now: datetime) -> QuerySet[Session]:
    """A cancelled reply or a merge of contacts can also leave the customer waiting again."""
    snoozed = Session.objects.filter(state=State.HUMAN, snoozed_until__isnull=False)
    return snoozed.filter(Q(snoozed_until__lte=now) | Q(waiting_since__isnull=False))


@transaction.atomic
def _wake(session_id: UUID, now: datetime) -> None:
    session = lock_session(session_id)
    if not _due(now).filter(pk=session_id).exists():
        return
    if not session.waiting_since:
        session.unread = 1
        with translation.override(settings.LANGUAGE_CODE):
            session.notes.create(text=_("The snooze is over: time to follow up."))
    _bring_back(session, now)


def _bring_back(session: Session, now: datetime) -> None:
    session.snoozed_until, session.waiting_since = None, session.waiting_since or now
    session.save()


def _wrote_after(session: Session, message_id: int) -> bool:
    later = session.messages.filter(author=Message.Author.CUSTOMER, pk__gt=message_id)
    return later.exclude(handled_by=Message.Handler.NO_REPLY_DUE).exists()
