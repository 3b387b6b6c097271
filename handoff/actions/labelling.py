"""A conversation's labels."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction

from conversations.customers.labels import labels_named
from conversations.models import Session
from core import audit
from core.models import User
from core.text import fold
from handoff import access


@transaction.atomic
def set_labels(
    session_id: UUID | str,
    *,
    user: User,
    labels: Collection[str],
    last_seen_labels: Collection[str] | None = None,
) -> Session:
    """By anyone who sees it, in any state.

    Given the labels as they were last seen, only the difference is applied, so that what a
    colleague added or removed meanwhile stands.
    """
    session = access.lock_session(session_id, user)
    current = {label.key: label.name for label in session.labels.all()}
    seen = set(current if last_seen_labels is None else map(fold, last_seen_labels))
    removed = seen - set(map(fold, labels))
    kept = [name for key, name in current.items() if key not in removed]
    wanted = labels_named([*kept, *(name for name in labels if fold(name) not in seen)])
    if {label.key for label in wanted} != set(current):
        session.labels.set(wanted)
        session.save(update_fields=["updated_at"])
        ids = [label.pk for label in wanted]
        audit.record("SESSION_LABELLED", actor=user, external_id=session.pk, label_ids=ids)
    return session
