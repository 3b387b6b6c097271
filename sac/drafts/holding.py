"""Putting a draft in front of a person, and taking it away when it is no longer needed."""

from collections.abc import Mapping
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core import outbox
from sac.drafts import checks
from sac.models import Account, Draft


def lock(account_id: int) -> None:
    """Every write to a draft takes it: a draft that does not exist yet has no row to lock.

    Lock the question or the thread before it, never after.
    """
    Account.objects.select_for_update(no_key=True).values("pk").get(pk=account_id)


def locked(draft_id: int) -> Draft:
    lock(Draft.objects.values_list("account_id", flat=True).get(pk=draft_id))
    return Draft.objects.get(pk=draft_id)


def drafts_of(account: Account, kind: str, external_id: str) -> QuerySet[Draft]:
    return Draft.objects.filter(account=account, kind=kind, external_id=external_id).order_by("pk")


def pending(account: Account, kind: str, external_id: str) -> QuerySet[Draft]:
    return drafts_of(account, kind, external_id).filter(status=Draft.Status.PENDING)


def set_text(draft: Draft, text: str) -> None:
    draft.text, draft.truncated = text, checks.is_too_long(draft, text)


@transaction.atomic
def hold(
    account: Account,
    kind: str,
    external_id: str,
    *,
    reason: str,
    suggestion: str,
    title: str,
    buyer_text: str,
    asked_at: datetime,
    context: Mapping[str, object],
    turn: UUID | None = None,
    error: str = "",
    status: str = Draft.Status.PENDING,
    notify: bool = True,
) -> Draft:
    """Create the draft, or refresh the pending one without touching what a person wrote."""
    lock(account.pk)
    existing = pending(account, kind, external_id).first()
    draft = existing or Draft(account=account, kind=kind, external_id=external_id)
    draft.asked_at = min(existing.asked_at, asked_at) if existing else asked_at
    draft.status, draft.reason, draft.error = status, reason, error
    draft.title, draft.buyer_text, draft.context = title, buyer_text, dict(context)
    draft.suggestion, draft.turn = suggestion, turn
    if not draft.edited:
        set_text(draft, suggestion)
    draft.save()
    if notify and not existing:
        outbox.emit("sac.draft_created", draft_id=draft.pk)
    return draft


@transaction.atomic
def lapse(account: Account, kind: str, external_id: str) -> bool:
    """Whether there was a pending draft to lapse."""
    lock(account.pk)
    waiting = pending(account, kind, external_id)
    return bool(waiting.update(status=Draft.Status.OBSOLETE, updated_at=timezone.now()))


def give_back(draft: Draft, error: str) -> Draft:
    """Return a locked draft to the queue, or merge it into a newer one. Returns the pending one."""
    draft.error, draft.send_began_at, draft.message_id, draft.keep = error, None, "", ""
    newer = pending(draft.account, draft.kind, draft.external_id).first()
    if newer is None:
        draft.status, draft.decided_by, draft.decided_at = Draft.Status.PENDING, None, None
        draft.save()
        return draft
    draft.status = Draft.Status.OBSOLETE
    draft.save()
    newer.error, newer.asked_at = error, min(newer.asked_at, draft.asked_at)
    if newer.edited:
        unsent = _("The earlier reply was: %(text)s")
        newer.error = f"{error} {unsent % {'text': draft.text}}".strip()
    else:
        set_text(newer, draft.text)
        newer.edited = True
    newer.save()
    return newer
