"""What model calls cost, and whether today's tokens have run out."""

from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.db.models import QuerySet, Sum

from agents.briefing import Completion
from agents.models import Trace
from core.models import Company

MILLION = 1_000_000
REHEARSALS = ("playground", "evaluation")  # the subjects of traces that served no customer


def cost_of(call: Completion, company: Company) -> Decimal | None:
    """None if no price is set. Cached tokens are part of the input, and cost as much by default."""
    fresh, cached = company.input_token_price, company.cached_token_price
    if fresh is None and cached is None and company.output_token_price is None:
        return None
    cached_tokens = min(call.cached_tokens, call.input_tokens)
    charges = [
        (call.input_tokens - cached_tokens, fresh),
        (cached_tokens, fresh if cached is None else cached),
        (call.output_tokens, company.output_token_price),
    ]
    return sum((tokens * price for tokens, price in charges if price), Decimal(0)) / MILLION


def is_spent(company: Company, now: datetime) -> bool:
    """By customers alone: trying the agents out never switches them off."""
    return _is_reached(Trace.objects.exclude(subject__in=REHEARSALS), company, now)


def is_spent_with_rehearsals(company: Company, now: datetime) -> bool:
    """Where a run of replay tests stops, so that its cost has a limit too."""
    return _is_reached(Trace.objects.all(), company, now)


def _is_reached(traces: QuerySet[Trace], company: Company, now: datetime) -> bool:
    """No query without a budget; with one, a sum over today's part of an index."""
    if not company.daily_token_budget:
        return False
    local = now.astimezone(ZoneInfo(company.timezone))
    midnight = local.replace(hour=0, minute=0, second=0, microsecond=0)
    tokens = Sum("input_tokens", default=0) + Sum("output_tokens", default=0)
    used: int = traces.filter(created_at__gte=midnight).aggregate(n=tokens)["n"]
    return used >= company.daily_token_budget
