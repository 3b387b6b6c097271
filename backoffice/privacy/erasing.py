"""Erases one person in one transaction. Only keys stay, so that no repeat brings the text back."""

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from backoffice.privacy import leftovers, people
from backoffice.privacy.people import jobs_naming
from conversations.customers.contacts import lock_contact
from conversations.models import Contact, WebhookItem
from core import audit
from core.models import Job, User
from core.work import leases
from sac.drafts import holding
from sac.models import Account, Claim, Question


@transaction.atomic
def erase_contact(contact: Contact, *, actor: User | None) -> None:
    """A turn or a send that is under way needs the contact's row to commit, and finds none."""
    # Items before the contact: the order in which their reader locks them.
    items = _lock_in_order(people.webhook_items(contact))
    contact = lock_contact(contact.pk)
    parts = people.parts_of(contact)
    records = {part.name: rows for part, rows in parts.items()}
    counts = {part.name: rows.count() for part, rows in parts.items() if part.exported}
    theirs = WebhookItem.objects.filter(pk__in=items) | WebhookItem.objects.filter(contact=contact)
    counts["webhook_items"] = _empty_items(theirs)
    sessions = records["conversations"]
    _delete_jobs(*(jobs_naming(key, rows) for part, rows in parts.items() for key in part.job_keys))
    leftovers.remove_files_of(records["attachments"])
    leftovers.follow_erasure([str(pk) for pk in sessions.values_list("pk", flat=True)])
    for part, rows in parts.items():
        if part.model not in people.OWNERS:
            rows.delete()
    audit.record("PERSON_ERASED", actor=actor, external_id=contact.pk, kind="contact", **counts)
    contact.delete()  # and with it the contacts merged into it, its sessions and its messages


@transaction.atomic
def erase_without_contact(typed: str, *, actor: User | None) -> None:
    items = _lock_in_order(people.items_without_contact(typed))
    emptied = _empty_items(WebhookItem.objects.filter(pk__in=items))
    if contact := people.find_contact(typed):  # a worker has just read one of them
        erase_contact(contact, actor=actor)
    else:
        leftovers.follow_erasure([])
        audit.record("PERSON_ERASED", actor=actor, kind="contact", webhook_items=emptied)


@transaction.atomic
def erase_buyer(buyer_id: str, *, actor: User | None) -> None:
    """Taking the leases away stops the workers that hold them from storing what they read."""
    records = people.buyer_records(buyer_id)
    questions, threads, claims = records["questions"], records["threads"], records["claims"]
    for leased in (questions, threads):  # before the accounts, as their workers lock them
        leased.update(**leases.RELEASED)
    for account_id in Account.objects.values_list("pk", flat=True):
        holding.lock(account_id)
    now = timezone.now()
    claims.update(erased_at=now, updated_at=now)  # from here on, they take no new action
    counts = {name: rows.count() for name, rows in records.items()}
    _delete_jobs(
        jobs_naming("question_pk", questions),
        jobs_naming("question_id", questions, "external_id"),
        jobs_naming("pack_id", threads, "pack_id"),
        jobs_naming("draft_id", records["drafts"]),
        jobs_naming("claim_id", claims),
        jobs_naming("claim_id", claims, "external_id"),
        jobs_naming("action_id", records["claim_actions"]),
        jobs_naming("event__subject", records["drafts"]).filter(
            payload__event__type__icontains="draft"
        ),
        jobs_naming("event__subject", claims).filter(payload__event__type__icontains="claim"),
    )
    leftovers.follow_erasure(people.sac_subjects(questions, threads, claims))
    kept = [str(answer.pk) for answer in records["kept_answers"]]
    # The admin's history names a kept answer by its question.
    LogEntry.objects.filter(content_type__model="keptanswer", object_id__in=kept).delete()
    records["kept_answers"].update(question="")
    for name in ("model_calls", "drafts", "claim_actions"):
        records[name].delete()
    _empty_questions(questions)
    _empty_claims(claims)
    threads.update(buyer_id="")  # it remembers the last message that was dealt with
    audit.record("PERSON_ERASED", actor=actor, kind="buyer", **counts)


def _lock_in_order(items: QuerySet[WebhookItem]) -> list[int]:
    return list(items.order_by("pk").select_for_update().values_list("pk", flat=True))


def _empty_items(items: QuerySet[WebhookItem]) -> int:
    ignored = WebhookItem.Status.IGNORED
    return items.update(
        body=b"{}", sender="", awaits="", contact=None, status=ignored, note="erased"
    )


def _empty_questions(questions: QuerySet[Question]) -> None:
    under_way = questions.filter(status__in=[Question.Status.NEW, Question.Status.ANSWERING])
    under_way.update(status=Question.Status.HELD)  # a held question is never prepared again
    blank = dict.fromkeys(("buyer_id", "text", "answer", "pattern"), "")
    questions.update(**blank, context={}, turn=None, send_began_at=None)


def _empty_claims(claims: QuerySet[Claim]) -> None:
    claims.update(
        **dict.fromkeys(("buyer_id", "title", "recommended_action", "rationale"), ""),
        status=Claim.Status.RESOLVED,
        context={},
        available_actions=[],
        due_at=None,
        turn=None,
    )


def _delete_jobs(*groups: QuerySet[Job]) -> None:
    for jobs in groups:
        jobs.delete()
