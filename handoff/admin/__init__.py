from handoff.admin import (
    audit_trail,
    canned,
    documents,
    drafts,
    integrations,
    labels,
    sales,
    sessions,
    team,
    traces,
)

__all__ = [
    "audit_trail",
    "canned",
    "documents",
    "drafts",
    "integrations",
    "labels",
    "sales",
    "sessions",
    "team",
    "traces",
]
