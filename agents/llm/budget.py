"""What model calls cost, and whether today's tokens have run out."""

from datetime import datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.core.cache import cache
from django.db.models import QuerySet, Sum

from agents.briefing import Completion
from agents.models import Trace
from core.models import Company

MILLION = 1_000_000
CACHE_WRITE_RATE = Decimal("1.25")  # of the input price
SETTLED_AFTER = timedelta(minutes=1)  # by when a trace's transaction has committed
REHEARSALS = ("playground", "evaluation")  # the subjects of traces that served no customer


def cost_of(call: Completion, company: Company) -> Decimal | None:
    """None if no price is set. Cached tokens are part of the input, and cost as much by default."""
    fresh, cached = company.input_token_price, company.cached_token_price
    if fresh is None and cached is None and company.output_token_price is None:
        return None
    cached_tokens = min(call.cached_tokens, call.input_tokens)
    written_tokens = min(call.cache_write_tokens, call.input_tokens - cached_tokens)
    charges = [
        (call.input_tokens - cached_tokens - written_tokens, fresh),
        (written_tokens, fresh and fresh * CACHE_WRITE_RATE),
        (cached_tokens, fresh if cached is None else cached),
        (call.output_tokens, company.output_token_price),
    ]
    return sum((tokens * price for tokens, price in charges if price), Decimal(0)) / MILLION


def is_spent(company: Company, now: datetime) -> bool:
    """By customers alone: trying the agents out never switches them off."""
    return _is_reached(company, now, leaving_out=REHEARSALS)


def is_spent_with_rehearsals(company: Company, now: datetime) -> bool:
    """Where a run of replay tests stops, so that its cost has a limit too."""
    return _is_reached(company, now, leaving_out=())


def _is_reached(company: Company, now: datetime, *, leaving_out: tuple[str, ...]) -> bool:
    """The settled part of the day is summed once a minute; each call adds only the latest."""
    if not company.daily_token_budget:
        return False
    local = now.astimezone(ZoneInfo(company.timezone))
    midnight = local.replace(hour=0, minute=0, second=0, microsecond=0)
    mark = max(midnight, local.replace(second=0, microsecond=0) - SETTLED_AFTER)
    traces = Trace.objects.exclude(subject__in=leaving_out)
    key = f"tokens:{','.join(leaving_out)}:{mark.isoformat()}"
    if (settled := cache.get(key)) is None:
        settled = _tokens(traces.filter(created_at__gte=midnight, created_at__lt=mark))
        cache.set(key, settled, timeout=60)
    used: int = settled + _tokens(traces.filter(created_at__gte=mark))
    return used >= company.daily_token_budget


def _tokens(traces: QuerySet[Trace]) -> int:
    tokens = Sum("input_tokens", default=0) + Sum("output_tokens", default=0)
    return int(traces.aggregate(n=tokens)["n"])
