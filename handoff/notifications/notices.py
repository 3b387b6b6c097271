"""What each type of notification says. A new type is a function and a line in `DESCRIBE`."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import translation
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from conversations.models import Session
from conversations.numbers.health import troubled_numbers
from conversations.states import State
from handoff.models import Note
from handoff.notifications import requested, sac_notices
from handoff.notifications.events import Event, Notice, inert
from handoff.notifications.subjects import about_session

HANDOFF_CREATED = "handoff.created"
HANDOFF_REMINDER = "handoff.reminder"
HANDOFF_NEGLECTED = "handoff.neglected"
HANDOFF_TRANSFERRED = "handoff.transferred"
SESSION_CLOSED = "session.closed"
NOTE_MENTIONED = "note.mentioned"
NUMBER_PROBLEM = "number.problem"

# An endpoint that comes back from an outage gets the recent reminders, not a day's worth.
STALE_REMINDER = timedelta(hours=1)


def describe(event: Event) -> Notice | None:
    """The notice as things stand now, or None if there is no longer anything to say."""
    with translation.override(settings.LANGUAGE_CODE):
        return DESCRIBE[event.type](event)


def waiting_sessions() -> QuerySet[Session]:
    return Session.objects.filter(
        state=State.HANDOFF_PENDING, waiting_since__isnull=False, abandoned=False
    )


def _handoff_created(event: Event) -> Notice | None:
    if not (session := Session.objects.filter(pk=event.subject).first()):
        return None
    if session.abandoned:
        return about_session(session, _("%(customer)s stopped answering the bot"))
    if session.confirmed_at:
        return about_session(
            session, _("%(customer)s confirmed a request and is waiting for a person")
        )
    if session.handoff_reason:
        line = _("%(customer)s is waiting for a person (%(reason)s)")
        return about_session(session, line, reason=session.get_handoff_reason_display())
    return about_session(session, _("%(customer)s is waiting for a person"))


def _handoff_reminder(event: Event) -> Notice | None:
    session = waiting_sessions().filter(pk=event.subject).first()
    if not session or not session.waiting_since:
        return None
    due_at = datetime.fromisoformat(event.occurrence)
    if session.reminded_at and session.reminded_at - due_at > STALE_REMINDER:
        return None
    line = _("%(customer)s has been waiting for a person for %(time)s")
    return about_session(session, line, time=timesince(session.waiting_since))


def _handoff_neglected(event: Event) -> Notice | None:
    flagged_at = datetime.fromisoformat(event.occurrence)
    session = Session.objects.filter(pk=event.subject, neglected_at=flagged_at).first()
    if not session or not session.waiting_since:
        return None
    line = _("%(customer)s has been waiting for a reply from %(operator)s for %(time)s")
    operator = inert(str(session.operator))
    return about_session(session, line, operator=operator, time=timesince(session.waiting_since))


def _handoff_transferred(event: Event) -> Notice | None:
    standing = Note.objects.filter(session__state=State.HUMAN, session__operator=F("recipient"))
    if not (note := standing.filter(pk=int(event.occurrence)).first()):
        return None
    if not note.author:
        return about_session(
            note.session, _("The conversation with %(customer)s was assigned to you")
        )
    line = _("%(operator)s transferred the conversation with %(customer)s to you")
    return about_session(note.session, line, operator=inert(str(note.author)))


def _note_mentioned(event: Event) -> Notice | None:
    if not (note := Note.objects.filter(pk=int(event.occurrence)).first()):
        return None
    line = _("%(operator)s mentioned you in the conversation with %(customer)s")
    return replace(
        about_session(note.session, line, operator=inert(str(note.author))), body=note.text
    )


def _session_closed(event: Event) -> Notice | None:
    if not (session := Session.objects.filter(pk=event.subject).first()):
        return None
    if session.state == State.OUT_OF_SCOPE:
        return about_session(session, _("%(customer)s asked for something that is not offered"))
    return about_session(session, _("The conversation with %(customer)s was closed"))


def _number_problem(event: Event) -> Notice | None:
    if not (number := troubled_numbers().filter(pk=int(event.subject)).first()):
        return None
    line = _("The WhatsApp number %(number)s cannot send (%(problem)s)")
    headline = line % {"number": inert(number.instance), "problem": number.get_problem_display()}
    link = settings.PUBLIC_URL + reverse("admin:conversations_number_change", args=[number.pk])
    data = {"instance": number.instance, "problem": number.problem}
    return Notice(headline, link, data, number.last_error)


DESCRIBE: dict[str, Callable[[Event], Notice | None]] = {
    HANDOFF_CREATED: _handoff_created,
    HANDOFF_REMINDER: _handoff_reminder,
    HANDOFF_NEGLECTED: _handoff_neglected,
    HANDOFF_TRANSFERRED: _handoff_transferred,
    SESSION_CLOSED: _session_closed,
    NOTE_MENTIONED: _note_mentioned,
    NUMBER_PROBLEM: _number_problem,
    **requested.DESCRIBE,
    **sac_notices.DESCRIBE,
}
