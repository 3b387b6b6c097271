"""Whether the team should be told that the model is not answering."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from agents import budget, llm, transcription
from agents.models import Trace
from agents.profile import current_profile
from agents.traces import BUDGET_SPENT

FAILURES_IN_A_ROW = 3
WINDOW = timedelta(minutes=30)


@dataclass(frozen=True)
class Trouble:
    budget_spent: bool = False
    cause: str = ""  # of the latest failure


def model_trouble(now: datetime) -> Trouble | None:
    if not llm.is_configured():
        return None
    if budget.is_spent(current_profile().company, now):
        return Trouble(budget_spent=True)
    recent = Trace.objects.filter(created_at__gte=now - WINDOW)
    calls = recent.exclude(task=transcription.TASK).exclude(verdict=BUDGET_SPENT)
    latest = calls.order_by("-created_at").values_list("failure", "detail")[:FAILURES_IN_A_ROW]
    causes = [detail for failure, detail in latest if failure]
    return Trouble(cause=causes[0]) if len(causes) == FAILURES_IN_A_ROW else None
