from celery import shared_task

import conversations.health_jobs
import conversations.media.jobs
import conversations.templating.jobs  # noqa: F401  (importing these registers their jobs)
from conversations import delivery, idle, intake, parking, sending, summaries, turn, turn_queue
from core import outbox
from core.ticks import every_tick


@shared_task(name="conversations.read_items")
def read_items(*, sender: str, **unknown: object) -> None:
    intake.read_items(sender)


@shared_task(name="conversations.turn")
def run_turn(*, contact_id: int, **unknown: object) -> None:
    turn.run_turn(contact_id)


outbox.handler(
    "whatsapp.send", give_up_after=sending.RETRY_FOR, on_failure=sending.give_up, retriable=False
)(sending.send)
outbox.handler("conversations.summarize", lane=outbox.Lane.MODEL)(summaries.summarize_with_model)

every_tick(intake.requeue_missed_items)
every_tick(parking.sweep_waiting_items)
every_tick(turn_queue.requeue_missed_turns)
every_tick(delivery.settle_stuck_sends)
every_tick(idle.expire_idle_sessions)
every_tick(idle.close_phone_sessions)
