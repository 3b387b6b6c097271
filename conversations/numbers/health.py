"""How each number is doing: its last event, its last error, and what stops it from sending."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations.models import Message, Number
from conversations.whatsapp import ADAPTERS
from conversations.whatsapp.adapter import ConnectionDropped, NumberFailure
from conversations.whatsapp.events import Health, StatusReport
from core import outbox
from core.errors import ProviderFailure
from core.text import storable

LAST_EVENT_PRECISION = timedelta(minutes=1)
LONGEST_ERROR = 500
DROPS_OF_A_PROBLEM = 3  # of one send, so over several seconds

Problem = Number.Problem
# With any other, a provider passes the test and still delivers nothing.
TESTABLE = (Problem.DISCONNECTED, Problem.CREDENTIALS)


def troubled_numbers() -> QuerySet[Number]:
    return Number.objects.filter(active=True).exclude(problem="")


def heard_from(number: Number, now: datetime) -> None:
    if number.last_event_at is None or now - number.last_event_at >= LAST_EVENT_PRECISION:
        _write(number, last_event_at=now)


def record(number: Number, event: Health, now: datetime) -> None:
    if error := event.error or event.problem:
        _write(number, last_error=storable(error)[:LONGEST_ERROR], last_error_at=now)
    if problem := event.problem:
        transaction.on_commit(lambda: _raise_problem(number, problem, now), robust=True)
    elif problem is not None:
        _write(number, problem="")


def note_failure(number: Number, failure: ProviderFailure, times: int = 1) -> None:
    problem = failure.problem if isinstance(failure, NumberFailure) else None
    if isinstance(failure, ConnectionDropped) and times >= DROPS_OF_A_PROBLEM:
        problem = Problem.DROPPING
    record(number, Health(problem, failure.detail or failure.code), timezone.now())


def note_success(number: Number) -> None:
    """The provider accepted a call."""
    if number.problem and number.problem != Problem.UNDELIVERED:
        _write(number, problem="")


def note_report(number: Number, report: StatusReport, queued_at: datetime) -> None:
    """Meta accepts sends and only then fails them, as when a bill is unpaid."""
    if isinstance(report.failure, NumberFailure):
        record(number, Health(Problem.UNDELIVERED, report.failure.detail), timezone.now())
    elif number.problem == Problem.UNDELIVERED and number.last_error_at:
        arrived = report.status in (Message.Status.DELIVERED, Message.Status.READ)
        if arrived and queued_at >= number.last_error_at:
            _write(number, problem="")


def check_connection(number: Number) -> str:
    """The provider's answer, in a sentence. Raises a ProviderFailure."""
    try:
        answer = ADAPTERS[number.provider].check(number)
    except ProviderFailure as failure:
        note_failure(number, failure)
        raise
    if number.problem and number.problem not in TESTABLE:
        doubt = _("Only a message that goes out will show that the problem is over.")
        return f"{answer} {doubt}"
    note_success(number)
    return answer


@transaction.atomic
def _raise_problem(number: Number, problem: str, now: datetime) -> None:
    """Only the first worker to learn of it tells the team."""
    if Number.objects.filter(pk=number.pk).exclude(problem=problem).update(problem=problem):
        outbox.emit("number.problem", number_id=number.pk, at=now.isoformat())


def _write(number: Number, **values: object) -> None:
    """After the caller's commit: a number's row is never locked together with a contact's."""
    row = Number.objects.filter(pk=number.pk)
    transaction.on_commit(lambda: row.update(**values), robust=True)
