"""This app's jobs and periodic work."""

from datetime import datetime, timedelta

from celery import shared_task

from conversations import parking, turn_queue
from conversations.announcements import leaving, line
from conversations.bot import presence, turn
from conversations.courtesies import nudges
from conversations.media import downloads, transcripts
from conversations.numbers import retesting
from conversations.receive import intake
from conversations.send import delivery, sending
from conversations.sessions import idle, summaries
from conversations.templating import syncing
from core import outbox
from core.work import ticks


@shared_task(name="conversations.read_items")
def read_items(*, sender: str, **unknown: object) -> None:
    intake.read_items(sender)


@shared_task(name="conversations.turn")
def run_turn(*, contact_id: int, **unknown: object) -> None:
    turn.run_turn(contact_id)


@shared_task(name=presence.TASK)
def show_typing(*, message_id: int, asked_at: float, **unknown: object) -> None:
    presence.show_typing(message_id=message_id, asked_at=asked_at)


@outbox.handler(
    "whatsapp.send", give_up_after=sending.RETRY_FOR, on_failure=sending.give_up, retriable=False
)
def send(*, message_id: int) -> None:
    sending.send(message_id=message_id)


@outbox.handler(
    line.JOB,
    give_up_after=leaving.RETRY_FOR,
    longest_retry=leaving.LONGEST_RETRY,
    on_failure=sending.give_up,
    retriable=False,
)
def announce(*, message_id: int) -> None:
    leaving.send(message_id=message_id)


@outbox.handler("conversations.summarize", lane=outbox.Lane.MODEL, safe_after_restore=True)
def summarize(*, session_id: str) -> None:
    summaries.summarize_with_model(session_id=session_id)


@outbox.handler(
    "whatsapp.fetch_media",
    give_up_after=timedelta(hours=1),
    on_failure=downloads.give_up,
    retriable=False,  # its bubble has the button
    safe_after_restore=True,
)
def fetch_media(*, message_id: int) -> None:
    downloads.fetch(message_id=message_id)


@outbox.handler(
    "conversations.transcribe",
    lane=outbox.Lane.MODEL,
    give_up_after=timedelta(minutes=2),
    on_failure=transcripts.give_up,
    retriable=False,
    safe_after_restore=True,
)
def transcribe(*, message_id: int) -> None:
    transcripts.transcribe(message_id=message_id)


@outbox.handler(syncing.JOB, give_up_after=timedelta(hours=1), safe_after_restore=True)
def sync_templates(*, number_id: int) -> None:
    syncing.sync(number_id=number_id)


@outbox.handler("whatsapp.retest", safe_after_restore=True)
def retest(*, number_id: int) -> None:
    retesting.retest(number_id=number_id)


@ticks.every_tick("conversations.health_jobs.retest_troubled_numbers")
def retest_troubled_numbers(now: datetime) -> None:
    retesting.retest_troubled_numbers(now)


@ticks.every_tick("conversations.templating.syncing.request_due_syncs")
def request_due_syncs(now: datetime) -> None:
    syncing.request_due_syncs(now)


@ticks.every_tick("conversations.intake.requeue_missed_items")
def requeue_missed_items(now: datetime) -> None:
    intake.requeue_missed_items(now)


@ticks.every_tick("conversations.parking.sweep_waiting_items")
def sweep_waiting_items(now: datetime) -> None:
    parking.sweep_waiting_items(now)


@ticks.every_tick("conversations.turn_queue.requeue_missed_turns")
def requeue_missed_turns(now: datetime) -> None:
    turn_queue.requeue_missed_turns(now)


@ticks.every_tick("conversations.delivery.settle_stuck_sends")
def settle_stuck_sends(now: datetime) -> None:
    delivery.settle_stuck_sends(now)


@ticks.every_tick("conversations.idle.expire_idle_sessions")
def expire_idle_sessions(now: datetime) -> None:
    idle.expire_idle_sessions(now)


@ticks.every_tick("conversations.nudges.nudge_silent_leads")
def nudge_silent_leads(now: datetime) -> None:
    nudges.nudge_silent_leads(now)


@ticks.every_tick("conversations.idle.close_phone_sessions")
def close_phone_sessions(now: datetime) -> None:
    idle.close_phone_sessions(now)


@ticks.every_tick("conversations.announcements.move_all")
def move_announcements(now: datetime) -> None:
    line.move_all(now)
