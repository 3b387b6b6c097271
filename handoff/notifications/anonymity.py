"""A notice for an endpoint that may not have personal data."""

from collections.abc import Mapping
from dataclasses import replace

from handoff.notifications.events import Notice

# What may leave is listed, so that a field added to the API stays in until someone decides.
IMPERSONAL = {
    "abandoned", "action", "actions", "applied", "available_actions", "current_agent", "error",
    "handoff_reason", "instance", "intent", "kind", "never_bot", "operator", "outcome",
    "offer_answer", "percentage", "problem", "reason", "recommended_action", "segment",
    "service", "state", "status", "tier", "truncated", "unread", "waiting_since",
    "whatsapp_instance", "id", "external_id", "previous_session_id", "seller_id",
    "closed_at", "confirmed_at", "created_at", "due_at", "neglected_at",
    "chain", "department", "rating", "snoozed_until",
    "author", "contact_id", "error_code", "session_id", "status_at", "opted_out", "opted_out_at",
    # Not a line's `name` or an adjustment's `label`: elsewhere, such keys may hold a person's.
    "items", "quote", "lines", "adjustments", "servico", "quantidade", "unit", "price", "per",
    "amount", "code", "percent", "total",
}  # fmt: skip


def without_personal_data(notice: Notice) -> Notice:
    headline = notice.anonymous_headline or notice.headline
    return replace(notice, headline=headline, data=_impersonal(notice.data), body="")


def _impersonal(data: Mapping[str, object]) -> dict[str, object]:
    return {key: _inside(value) for key, value in data.items() if key in IMPERSONAL}


def _inside(value: object) -> object:
    if isinstance(value, list):
        return [_inside(entry) for entry in value]
    return _impersonal(value) if isinstance(value, Mapping) else value
