"""This app's jobs and periodic work."""

from datetime import datetime, timedelta

from backoffice.contacts import uploads
from backoffice.evaluation import background
from backoffice.privacy import leftovers, retention
from core import outbox
from core.work import ticks

_ERASE_FOR = timedelta(days=7)


@outbox.handler(
    background.PLAY,
    lane=outbox.Lane.MODEL,
    give_up_after=timedelta(hours=1),
    on_failure=background.give_up,
    safe_after_restore=True,
)
def play_trial(trial_id: int) -> None:
    background.play(trial_id)


@outbox.handler(
    uploads.JOB,
    lane=outbox.Lane.LOCAL,
    give_up_after=timedelta(hours=1),
    on_failure=uploads.give_up,
    retriable=False,
)
def import_contacts(upload: str) -> None:
    uploads.work_on(upload)


@ticks.every_tick("contacts.forget_uploads")
def forget_uploads(now: datetime) -> None:
    uploads.forget_old(now)


@outbox.handler("privacy.delete_files", give_up_after=_ERASE_FOR, safe_after_restore=True)
def delete_files(paths: list[str]) -> None:
    leftovers.delete_files(paths)


@outbox.handler("privacy.delete_late_traces", safe_after_restore=True)
def delete_late_traces(subjects: list[str]) -> None:
    leftovers.delete_late_traces(subjects)


@outbox.handler("privacy.compact", give_up_after=_ERASE_FOR, safe_after_restore=True)
def compact() -> None:
    leftovers.compact()


@ticks.every_tick("backoffice.privacy.retention.apply_retention")
def apply_retention(now: datetime) -> None:
    retention.apply_retention(now)
