"""Looks for what no notification announced, so that a missed one costs only minutes."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from core import outbox
from core.models import Job
from core.payloads import dig, list_at, text_at
from core.work.ticks import for_each
from sac.intake import queue
from sac.meli import api
from sac.meli.values import moment, numeric_id
from sac.models import Account, Claim, Draft, Question
from sac.models.accounts import Outage
from sac.outages import AFTER_A_FAILURE, watching
from sac.questions.outcomes import CLOCK_DIFFERENCE

INTERVAL = timedelta(minutes=2)
BACKLOG_SPACING = 5  # seconds
PAGE = 50
MOST_ROWS = 1000
POLLS = ("sac.poll_questions", "sac.poll_threads", "sac.poll_claims")


def poll_due_accounts(now: datetime) -> None:
    overdue = Q(polled_at__isnull=True) | Q(polled_at__lte=now - INTERVAL)
    due = Account.objects.filter(overdue, active=True, needs_reconnect=False)

    @transaction.atomic
    def start(account_id: int) -> None:
        if due.filter(pk=account_id).update(polled_at=now):
            for kind in POLLS:
                if not _unfinished(kind, account_id):
                    queue(kind, account_id)

    for_each(due.exclude(refresh_token="").values_list("pk", flat=True), start)


def poll_questions(account_id: int) -> None:
    account = Account.objects.get(pk=account_id)
    search = {
        "seller_id": account.seller_id,
        "status": "UNANSWERED",
        "api_version": "4",
        "sort_fields": "date_created",
        "sort_types": "DESC",
    }
    with watching(account, Outage.Part.QUESTIONS):
        rows = list(_search(account, "/questions/search", search, "questions"))
    asked_at = {
        question_id: moment(dig(row, "date_created")) or timezone.now()
        for row in rows
        if (question_id := numeric_id(dig(row, "id")))
    }
    # One still `new` or `answering` with no job was interrupted, and is taken up again.
    settled = Question.objects.filter(
        external_id__in=asked_at, status__in=[Question.Status.HELD, Question.Status.ANSWERED]
    )
    unknown = asked_at.keys() - set(settled.values_list("external_id", flat=True))
    newest_first = sorted(unknown, key=asked_at.__getitem__, reverse=True)
    since = account.connected_at - CLOCK_DIFFERENCE
    recent = [q for q in newest_first if asked_at[q] >= since]
    backlog = [q for q in newest_first if asked_at[q] < since]
    gone = [q for q in _with_pending_draft(account, Draft.Kind.QUESTION) if q not in asked_at]
    _queue_each("sac.question", account, "question_id", recent + gone)
    if backlog:
        _queue_each("sac.question", account, "question_id", backlog, spacing=BACKLOG_SPACING)
        _announce_backlog(account)


def poll_threads(account_id: int) -> None:
    """A thread with a draft is read even if not unread: it may have been answered elsewhere."""
    account = Account.objects.get(pk=account_id)
    with watching(account, Outage.Part.THREADS):
        unread = api.get(account, "/messages/unread", params={"role": "seller", "tag": "post_sale"})
    packs = [
        found[1]
        for row in list_at(unread, "results")
        if (found := re.match(r"/?(?:packs|orders)/([0-9]{1,32})\b", text_at(row, "resource")))
    ]
    drafted = _with_pending_draft(account, Draft.Kind.POST_SALE)
    _queue_each("sac.thread", account, "pack_id", packs + drafted)


def poll_claims(account_id: int) -> None:
    account = Account.objects.get(pk=account_id)
    # Searching by status without the player can get the application blocked.
    search = {
        "players.user_id": account.seller_id,
        "players.role": "respondent",
        "status": "opened",
    }
    with watching(account, Outage.Part.CLAIMS):
        rows = list(_search(account, "/post-purchase/v1/claims/search", search, "data"))
    listed = [numeric_id(dig(row, "id")) for row in rows]
    ours = Claim.objects.filter(account=account, status=Claim.Status.PENDING)
    claim_ids = [*filter(None, listed), *ours.values_list("external_id", flat=True)]
    _queue_each("sac.claim", account, "claim_id", claim_ids)


def announce_backlog(account_id: int) -> None:
    with transaction.atomic():
        outbox.emit("sac.backlog_found", account_id=account_id)


def _announce_backlog(account: Account) -> None:
    key = f"sac.backlog:{account.pk}:{account.connected_at.timestamp()}"
    outbox.enqueue("sac.announce_backlog", key=key, account_id=account.pk)


def _search(account: Account, path: str, filters: dict[str, str], key: str) -> Iterator[Any]:
    offset = 0
    while offset < MOST_ROWS:
        page = api.get(account, path, params={**filters, "limit": PAGE, "offset": offset})
        rows = list_at(page, key)
        yield from rows
        offset += len(rows)
        total = numeric_id(dig(page, "total")) or numeric_id(dig(page, "paging", "total"))
        if not rows or (offset >= int(total) if total else len(rows) < PAGE):
            return


def _with_pending_draft(account: Account, kind: str) -> list[str]:
    unsettled = [Draft.Status.PENDING, Draft.Status.UNKNOWN]  # an unknown send may land late
    drafts = Draft.objects.filter(account=account, kind=kind, status__in=unsettled)
    return list(drafts.values_list("external_id", flat=True))


@transaction.atomic
def _queue_each(
    kind: str, account: Account, id_name: str, ids: Iterable[str], spacing: float = 0
) -> None:
    """Leaves out what is already waiting or has just failed, so that jobs never pile up."""
    just_failed = Q(status=Job.Status.FAILED, finished_at__gt=timezone.now() - AFTER_A_FAILURE)
    taken = {job.get(id_name) for job in _unfinished(kind, account.pk, just_failed)}
    for position, resource_id in enumerate(i for i in dict.fromkeys(ids) if i not in taken):
        queue(kind, account.pk, position * spacing, **{id_name: resource_id})


def _unfinished(kind: str, account_id: int, *also: Q) -> list[dict[str, Any]]:
    """The payloads of the account's jobs of this kind that are pending, or match `also`."""
    wanted = Q(Q(status=Job.Status.PENDING), *also, _connector=Q.OR)
    jobs = Job.objects.filter(wanted, kind=kind, payload__account_id=account_id)
    return list(jobs.values_list("payload", flat=True))
