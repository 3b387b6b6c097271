"""What each type of notification says. A new type is a function and a line in `DESCRIBE`."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import translation
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from conversations.health import troubled_numbers
from conversations.models import Session
from conversations.states import State
from handoff.api.serializers import SessionSerializer
from handoff.notifications import sac_notices
from handoff.notifications.events import Event, Notice, inert

HANDOFF_CREATED = "handoff.created"
HANDOFF_REMINDER = "handoff.reminder"
HANDOFF_NEGLECTED = "handoff.neglected"
SESSION_CLOSED = "session.closed"
NUMBER_PROBLEM = "number.problem"

# An endpoint that comes back from an outage gets the recent reminders, not a day's worth.
STALE_REMINDER = timedelta(hours=1)


def describe(event: Event) -> Notice | None:
    """The notice as things stand now, or None if there is no longer anything to say."""
    with translation.override(settings.LANGUAGE_CODE):
        return DESCRIBE[event.type](event)


def customer_of(session: Session) -> str:
    phone = inert(session.contact.phone)
    return inert(session.contact.name)[:60] or (f"+{phone}" if phone else _("A customer"))


def link_to(session: Session) -> str:
    return settings.PUBLIC_URL + session.get_absolute_url()


def waiting_sessions() -> QuerySet[Session]:
    return Session.objects.filter(
        state=State.HANDOFF_PENDING, waiting_since__isnull=False, abandoned=False
    )


def _handoff_created(event: Event) -> Notice | None:
    if not (session := Session.objects.filter(pk=event.subject).first()):
        return None
    if session.abandoned:
        return _about(session, _("%(customer)s stopped answering the bot"))
    if session.confirmed_at:
        return _about(session, _("%(customer)s confirmed a request and is waiting for a person"))
    if session.handoff_reason:
        line = _("%(customer)s is waiting for a person (%(reason)s)")
        return _about(session, line, reason=session.get_handoff_reason_display())
    return _about(session, _("%(customer)s is waiting for a person"))


def _handoff_reminder(event: Event) -> Notice | None:
    session = waiting_sessions().filter(pk=event.subject).first()
    if not session or not session.waiting_since:
        return None
    due_at = datetime.fromisoformat(event.occurrence)
    if session.reminded_at and session.reminded_at - due_at > STALE_REMINDER:
        return None
    line = _("%(customer)s has been waiting for a person for %(time)s")
    return _about(session, line, time=timesince(session.waiting_since))


def _handoff_neglected(event: Event) -> Notice | None:
    flagged_at = datetime.fromisoformat(event.occurrence)
    session = Session.objects.filter(pk=event.subject, neglected_at=flagged_at).first()
    if not session or not session.waiting_since:
        return None
    line = _("%(customer)s has been waiting for a reply from %(operator)s for %(time)s")
    operator = inert(str(session.operator))
    return _about(session, line, operator=operator, time=timesince(session.waiting_since))


def _session_closed(event: Event) -> Notice | None:
    if not (session := Session.objects.filter(pk=event.subject).first()):
        return None
    if session.state == State.OUT_OF_SCOPE:
        return _about(session, _("%(customer)s asked for something that is not offered"))
    return _about(session, _("The conversation with %(customer)s was closed"))


def _number_problem(event: Event) -> Notice | None:
    if not (number := troubled_numbers().filter(pk=int(event.subject)).first()):
        return None
    line = _("The WhatsApp number %(number)s cannot send (%(problem)s)")
    headline = line % {"number": inert(number.instance), "problem": number.get_problem_display()}
    link = settings.PUBLIC_URL + reverse("admin:conversations_number_change", args=[number.pk])
    data = {"instance": number.instance, "problem": number.problem}
    return Notice(headline, link, data, number.last_error)


def _about(session: Session, line: str, **values: str) -> Notice:
    headline = line % {"customer": customer_of(session), **values}
    return Notice(headline, link_to(session), SessionSerializer(session).data, session.summary)


DESCRIBE: dict[str, Callable[[Event], Notice | None]] = {
    HANDOFF_CREATED: _handoff_created,
    HANDOFF_REMINDER: _handoff_reminder,
    HANDOFF_NEGLECTED: _handoff_neglected,
    SESSION_CLOSED: _session_closed,
    NUMBER_PROBLEM: _number_problem,
    **sac_notices.DESCRIBE,
}
