"""Whether the team should be told that the model is not answering."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile

from django.utils import timezone

from agents.llm import budget, chat, endpoints, transcription
from agents.llm.traces import BUDGET_SPENT
from agents.models import Trace
from agents.profile import current_profile

FAILURES_IN_A_ROW = 3
WINDOW = timedelta(minutes=30)


@dataclass(frozen=True)
class Trouble:
    budget_spent: bool = False
    cause: str = ""  # of the latest failure
    since: datetime | None = None


def model_trouble(now: datetime) -> Trouble | None:
    if not chat.is_configured():
        return None
    company = current_profile().company
    if budget.is_spent(company, now):
        return Trouble(budget_spent=True)
    failed = list(takewhile(lambda call: call.failure, _latest_calls(now)))
    # One refusal may be about one conversation; failing for most of the timeout is an outage.
    is_outage = sum(call.milliseconds for call in failed) / 1000 > company.llm_timeout_seconds / 2
    if is_outage or len(failed) == FAILURES_IN_A_ROW:
        return Trouble(cause=failed[0].detail, since=failed[-1].created_at)
    return None


def is_model_up() -> bool | None:
    """None in guided mode."""
    return model_trouble(timezone.now()) is None if chat.is_configured() else None


def on_fallback_since(now: datetime) -> datetime | None:
    """When the first model answered none of the latest calls, and the fallback some of them."""
    if not (fallback := endpoints.fallback()):
        return None
    calls = _latest_calls(now)
    answered_by = {call.model for call in calls if not call.failure}
    is_outage = len(calls) == FAILURES_IN_A_ROW and answered_by == {fallback.name}
    return calls[-1].created_at if is_outage else None


def is_first_model_up() -> bool | None:
    """None without a fallback, when `is_model_up` says it all."""
    if not endpoints.fallback():
        return None
    return is_model_up() and not on_fallback_since(timezone.now())


def _latest_calls(now: datetime) -> list[Trace]:
    recent = Trace.objects.filter(created_at__gte=now - WINDOW)
    calls = recent.exclude(task=transcription.TASK).exclude(verdict=BUDGET_SPENT)
    brief = calls.only("model", "failure", "detail", "milliseconds", "created_at")
    return list(brief.order_by("-created_at")[:FAILURES_IN_A_ROW])
