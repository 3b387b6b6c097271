"""This app's outbox handlers and periodic work."""

from datetime import datetime, timedelta

from django.db import transaction

from conversations.models import Session
from core import outbox, ticks
from handoff import departures
from handoff.notifications import digest, mail, neglect, reminders, sac_notices, webhooks
from handoff.notifications.events import Event
from handoff.notifications.notices import HANDOFF_CREATED, NUMBER_PROBLEM, SESSION_CLOSED
from handoff.sales import queueing, sending
from sac.models import Account


@outbox.handler("notification.handoff", on=("session.handed_off",))
@transaction.atomic
def announce_handoff(session_id: str) -> None:
    abandoned = Session.objects.filter(pk=session_id, abandoned=True).exists()
    # A customer who comes back to an abandoned conversation is news again.
    event = Event(HANDOFF_CREATED, session_id, "abandoned" if abandoned else "")
    webhooks.queue([event])
    if not abandoned:
        mail.queue(event)


@outbox.handler("notification.closing", on=("session.closed",))
@transaction.atomic
def announce_closing(session_id: str) -> None:
    webhooks.queue([Event(SESSION_CLOSED, session_id)])


@outbox.handler("notification.number", on=("number.problem",))
def announce_number_problem(number_id: int, at: str) -> None:
    _announce(Event(NUMBER_PROBLEM, str(number_id), at))


@outbox.handler("notification.draft", on=("sac.draft_created",))
def announce_draft(draft_id: int) -> None:
    _announce(Event(sac_notices.DRAFT_CREATED, str(draft_id)))


@outbox.handler("notification.claim", on=("sac.claim_opened",))
def announce_claim(claim_id: int) -> None:
    _announce(Event(sac_notices.CLAIM_OPENED, str(claim_id)))


@outbox.handler("notification.backlog", on=("sac.backlog_found",))
def announce_backlog(account_id: int) -> None:
    connected_at = Account.objects.get(pk=account_id).connected_at
    _announce(Event(sac_notices.BACKLOG_FOUND, str(account_id), connected_at.isoformat()))


@outbox.handler("notification.disconnection", on=("sac.account_disconnected",))
def announce_disconnection(account_id: int, at: str) -> None:
    _announce(Event(sac_notices.ACCOUNT_DISCONNECTED, str(account_id), at))


@transaction.atomic
def _announce(event: Event) -> None:
    webhooks.queue([event])
    mail.queue(event)


@outbox.handler(digest.JOB)
@transaction.atomic
def announce_digest(digest_id: str) -> None:
    digest.fan_out(digest_id)


@outbox.handler(webhooks.JOB)
def deliver_webhook(endpoint_id: int, event: dict[str, str]) -> None:
    webhooks.deliver(endpoint_id, Event(**event))


@outbox.handler(mail.JOB)
def deliver_email(user_id: int, event: dict[str, str]) -> None:
    mail.deliver(user_id, Event(**event))


@outbox.handler(digest.EMAIL_JOB)
def deliver_digest(user_id: int, digest_id: str) -> None:
    digest.deliver(user_id, digest_id)


@outbox.router("session.moved")
def route_move(session_id: str) -> None:
    queueing.after_move(session_id)


@outbox.router("session.corrected")
def route_correction(session_id: str) -> None:
    queueing.after_new_data(session_id)


@outbox.handler(
    queueing.JOB, give_up_after=timedelta(hours=6), on_failure=sending.give_up, retriable=False
)
def send_lead(record_id: int, revision: int) -> None:
    sending.send(record_id, revision)


@ticks.every_tick
def remind(now: datetime) -> None:
    reminders.remind(now)


@ticks.every_tick
def flag_neglected(now: datetime) -> None:
    neglect.flag_neglected(now)


@ticks.every_tick
def rescue_stranded(now: datetime) -> None:
    departures.rescue_stranded()
