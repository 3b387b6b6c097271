"""This app's outbox handlers and periodic work."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from agents.profile import current_profile
from conversations.models import Session
from core import outbox
from core.models import Role
from core.work import ticks
from handoff import queue_notices
from handoff.actions import snoozing
from handoff.actions.team import availability, departures, rotation
from handoff.inbox import looks
from handoff.models import Note
from handoff.notifications import digest, mail, neglect, reminders, requested, sac_notices, webhooks
from handoff.notifications.events import Event
from handoff.notifications.notices import (
    HANDOFF_CREATED,
    HANDOFF_TRANSFERRED,
    NOTE_MENTIONED,
    NUMBER_PROBLEM,
    SESSION_CLOSED,
)
from handoff.sales import queueing, sending
from sac.models import Account


@outbox.handler("notification.handoff", on=("session.handed_off",))
@transaction.atomic
def announce_handoff(session_id: str) -> None:
    session = Session.objects.filter(pk=session_id).only("abandoned", "confirmed_at", "created_at")
    found = session.first()
    abandoned = bool(found and found.abandoned)
    # A customer who comes back to an abandoned conversation is news again.
    event = Event(HANDOFF_CREATED, session_id, "abandoned" if abandoned else "")
    # A transfer's new session inherits an earlier confirmation, which is no news.
    confirmed = found and found.confirmed_at and found.confirmed_at >= found.created_at
    webhooks.queue(
        [event, Event(requested.SESSION_CONFIRMED, session_id)] if confirmed else [event]
    )
    if not abandoned:
        mail.queue(event)


@outbox.handler("notification.closing", on=("session.closed",))
@transaction.atomic
def announce_closing(session_id: str) -> None:
    webhooks.queue([Event(SESSION_CLOSED, session_id)])


@outbox.handler("notification.transfer", on=("session.entrusted",))
@transaction.atomic
def announce_transfer(note_id: int) -> None:
    if note := Note.objects.filter(pk=note_id).first():
        mail.queue(
            Event(HANDOFF_TRANSFERRED, str(note.session_id), str(note_id)), pk=note.recipient_id
        )


@outbox.handler("notification.mention", on=("note.mentioned",))
@transaction.atomic
def announce_mention(note_id: int, user_id: int) -> None:
    if note := Note.objects.filter(pk=note_id).first():
        mail.queue(Event(NOTE_MENTIONED, str(note.session_id), str(note_id)), pk=user_id)


@outbox.handler("notification.number", on=("number.problem",))
def announce_number_problem(number_id: int, at: str) -> None:
    _announce(Event(NUMBER_PROBLEM, str(number_id), at))


@outbox.handler("notification.draft", on=("sac.draft_created",))
def announce_draft(draft_id: int) -> None:
    _announce(Event(sac_notices.DRAFT_CREATED, str(draft_id)))


@outbox.handler("notification.claim", on=("sac.claim_opened",))
def announce_claim(claim_id: int) -> None:
    _announce(Event(sac_notices.CLAIM_OPENED, str(claim_id)))


@outbox.handler("notification.failed_send", on=("sac.send_failed",))
def announce_failed_send(draft_id: int, at: str) -> None:
    _announce(Event(sac_notices.SEND_FAILED, str(draft_id), at))


@outbox.handler("notification.claim_action", on=("sac.claim_action_failed",))
def announce_failed_claim_action(claim_id: int, action_id: int) -> None:
    _announce(Event(sac_notices.CLAIM_ACTION_FAILED, str(claim_id), str(action_id)))


@outbox.handler("notification.declined_offer", on=("sac.claim_offer_declined",))
def announce_declined_offer(claim_id: int, action_id: int) -> None:
    _announce(Event(sac_notices.CLAIM_OFFER_DECLINED, str(claim_id), str(action_id)))


@outbox.handler("notification.unreadable_store", on=("sac.account_unreadable",))
def announce_unreadable_store(account_id: int, at: str) -> None:
    _announce(Event(sac_notices.ACCOUNT_UNREADABLE, str(account_id), at))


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


@outbox.router("message.received")
def route_message(message_id: int, revision: str) -> None:
    _offer(Event(requested.MESSAGE_RECEIVED, str(message_id)), revision)


@outbox.router("message.failed")
def route_failed_message(message_id: int, at: str) -> None:
    _offer(Event(requested.MESSAGE_FAILED, str(message_id), at))
    hour = at.partition(":")[0]  # one e-mail an hour, however many fail
    managers = (Role.SUPERVISOR, Role.ADMIN)
    mail.queue(Event(requested.ANNOUNCEMENTS_FAILED, "", hour), role__in=managers)


@outbox.router("session.taken")
def route_takeover(session_id: str, at: str) -> None:
    _offer(Event(requested.SESSION_TAKEN, session_id, at))


@outbox.router("session.transferred")
def route_transfer(session_id: str, at: str) -> None:
    _offer(Event(requested.SESSION_TRANSFERRED, session_id, at))


@outbox.router("session.rated")
def route_rating(session_id: str) -> None:
    _offer(Event(requested.SESSION_RATED, session_id, timezone.now().isoformat()))


@outbox.router("contact.opted_out")
def route_opt_out(contact_id: int) -> None:
    _offer(Event(requested.CONTACT_OPTED_OUT, str(contact_id), timezone.now().isoformat()))


def _offer(event: Event, revision: str = "") -> None:
    """`revision` is the company's, from an emitter that has it at hand."""
    if event.type in requested.wanted_types(revision or str(current_profile().company.revision)):
        webhooks.queue([event])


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


@ticks.every_tick("handoff.tasks.remind")
def remind(now: datetime) -> None:
    reminders.remind(now)


@ticks.every_tick("handoff.tasks.flag_neglected")
def flag_neglected(now: datetime) -> None:
    neglect.flag_neglected(now)


@ticks.every_tick("handoff.queue_notices.tell_those_waiting")
def tell_those_waiting(now: datetime) -> None:
    queue_notices.tell_those_waiting(now)


@ticks.every_tick("handoff.tasks.rescue_stranded")
def rescue_stranded(now: datetime) -> None:
    departures.rescue_stranded()


@outbox.router("operator.available")
@outbox.router("session.handed_off")
@outbox.router("session.transferred")
@outbox.router("session.closed")
def route_to_rotation(**_event: object) -> None:
    rotation.request_round()


@outbox.handler(rotation.JOB, safe_after_restore=True)
def assign_in_turn() -> None:
    outbox.absorb(rotation.JOB)
    rotation.assign_all(timezone.now())


@ticks.every_tick("handoff.tasks.rotate")
def rotate(now: datetime) -> None:
    availability.lapse(now)
    rotation.assign_all(now)


@ticks.every_tick("handoff.tasks.wake_snoozed")
def wake_snoozed(now: datetime) -> None:
    snoozing.wake_due(now)


@ticks.every_tick("handoff.tasks.forget_looks")
def forget_looks(now: datetime) -> None:
    looks.forget_lapsed(now)
