"""Prometheus's text format. All are gauges read from the record, so every process agrees."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

from django.db.models import Count, Q, Sum

from agents.models import Trace
from backoffice.operations import backlog
from conversations.models import Session
from conversations.states import State
from core import disk
from core.web import health

RECENT = timedelta(minutes=5)


def exposition(now: datetime) -> str:
    return "".join(f"{line}\n" for line in (*_health(), *_work(now), *_model(now)))


def _health() -> Iterator[str]:
    parts = health.parts()
    up = {name: int(part.is_up) for name, part in parts.items()}
    ages = {n: p.heard_seconds_ago for n, p in parts.items() if p.heard_seconds_ago is not None}
    yield from _gauge("up", "Whether the part works.", "part", up)
    yield from _gauge("heartbeat_age_seconds", "Time since the part was heard.", "part", ages)
    yield from _gauge(
        "disk_free_bytes", "Room that is left.", "folder", {"media": disk.free_bytes()}
    )


def _work(now: datetime) -> Iterator[str]:
    depths, ages = {}, {}
    for name, (rows, since) in backlog.queues(now).items():
        depths[name] = backlog.count(rows)
        ages[name] = (now - (rows.values_list(since, flat=True).first() or now)).total_seconds()
    yield from _gauge("queue_depth", "Work that is due or running.", "queue", depths)
    yield from _gauge("queue_age_seconds", "How long the oldest has been due.", "queue", ages)

    failures = {
        "jobs": backlog.count(backlog.failed_jobs()),
        "jobs_retrying": backlog.count(backlog.retrying_jobs()),
        "webhook_items": backlog.count(backlog.failed_items()),
        "sends": backlog.count(backlog.troubled_sends()),
    }
    yield from _gauge("failures", "Work that failed or is in doubt.", "kind", failures)

    waiting = Session.objects.filter(waiting_since__isnull=False)
    states = {
        state.value: backlog.count(waiting.filter(state=state))
        for state in (State.HANDOFF_PENDING, State.HUMAN)
    }
    yield from _gauge("conversations_waiting", "Customers waiting for a person.", "state", states)


def _model(now: datetime) -> Iterator[str]:
    recent = Trace.objects.filter(created_at__gt=now - RECENT)
    calls = recent.aggregate(
        ok=Count("pk", filter=Q(failure="")), failed=Count("pk", filter=~Q(failure=""))
    )
    tokens = recent.aggregate(
        **{kind: Sum(f"{kind}_tokens", default=0) for kind in ("input", "cached", "output")}
    )
    yield from _gauge("model_calls_5m", "Model calls in the last 5 minutes.", "outcome", calls)
    yield from _gauge("model_tokens_5m", "Tokens in the last 5 minutes.", "kind", tokens)


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Iterator[str]:
    """Labels are constants of this code, so nothing needs escaping."""
    yield f"# HELP balcao_{name} {meaning}"
    yield f"# TYPE balcao_{name} gauge"
    for key, value in values.items():
        yield f'balcao_{name}{{{label}="{key}"}} {round(value, 3)}'
