"""Applies the company's retention periods: once an hour, in short transactions."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.contrib.sessions.models import Session as Login
from django.db import transaction
from django.db.models import Q, QuerySet

from agents.models import Trace
from agents.personal import blank
from backoffice.models import Case, Run
from backoffice.privacy import leftovers, people
from conversations.bot.dispatcher import Verdict
from conversations.customers.contacts import lock_contact
from conversations.models import Attachment, Contact, Message, Session, WebhookItem
from conversations.states import TERMINAL_STATES
from core.models import Company, Job
from core.personal import PARTS
from core.work.ticks import for_each
from handoff.notifications import digest
from sac.models import Claim, Draft, Question, Thread

EVERY = timedelta(hours=1)
BATCH = 500
BATCHES = 100  # of one kind in one run; the rest waits for the next
ONCE_ONLY_JOBS = ("sac.announce_backlog",)


def apply_retention(now: datetime) -> None:
    due = Company.objects.filter(Q(retention_ran_at=None) | Q(retention_ran_at__lte=now - EVERY))
    if not due.exists() or not due.update(retention_ran_at=now):
        return
    company = Company.current()
    periods = {
        _logins: 0,
        _webhook_items: company.keep_webhooks_days,
        _jobs: company.keep_jobs_days,
        _model_output: company.keep_model_output_days,
        _media: company.keep_media_days,
        _conversations: company.keep_conversations_days,
        _sac_items: company.keep_conversations_days,
    }
    cutoffs = {rule: now - timedelta(days) for rule, days in periods.items() if days is not None}
    for_each(cutoffs, lambda rule: rule(cutoffs[rule]))


def _in_batches(rows: QuerySet[Any], action: Callable[[Any], object] = QuerySet.delete) -> None:
    """The action must take its rows out of `rows`."""
    for _batch in range(BATCHES):
        if not (ids := list(rows.values_list("pk", flat=True)[:BATCH])):
            return
        with transaction.atomic():
            action(rows.filter(pk__in=ids))


def _logins(cutoff: datetime) -> None:
    _in_batches(Login.objects.filter(expire_date__lt=cutoff))


def _webhook_items(cutoff: datetime) -> None:
    unread = [WebhookItem.Status.PENDING, WebhookItem.Status.WAITING]
    _in_batches(WebhookItem.objects.filter(received_at__lt=cutoff).exclude(status__in=unread))


def _jobs(cutoff: datetime) -> None:
    finished = Job.objects.filter(finished_at__lt=cutoff).exclude(status=Job.Status.PENDING)
    # The next digest's key is made from the latest one.
    latest_digest = Job.objects.filter(kind=digest.JOB).order_by("-pk").values("pk")[:1]
    _in_batches(finished.exclude(kind__in=ONCE_ONLY_JOBS).exclude(pk__in=latest_digest))


def _model_output(cutoff: datetime) -> None:
    old = Trace.objects.filter(created_at__lt=cutoff)
    empty: dict[str, Any] = {"output": "", "searches": [], "lookups": []}
    _in_batches(old.exclude(**empty), lambda traces: traces.update(**empty))
    # The report of knowledge gaps counts these details.
    detailed = old.exclude(detail="").exclude(verdict=Verdict.KNOWLEDGE_MISSING)
    _in_batches(detailed, lambda traces: traces.update(detail=""))


def _media(cutoff: datetime) -> None:
    leaving = [Message.Status.QUEUED, Message.Status.SENDING]
    old = Attachment.objects.filter(message__created_at__lt=cutoff)
    _in_batches(old.exclude(message__status__in=leaving), _delete_attachments)


def _delete_attachments(attachments: QuerySet[Attachment]) -> None:
    leftovers.remove_files_of(attachments)
    attachments.delete()


def _conversations(cutoff: datetime) -> None:
    ended = Session.objects.filter(
        state__in=TERMINAL_STATES, closed_at__lt=cutoff, last_message_at__lt=cutoff
    )
    owners = ended.values_list("contact", flat=True).distinct()[:BATCH]
    for_each(owners, partial(_delete_conversations, ended, cutoff))
    # Someone who only ever got announcements has no conversation to expire with.
    loose = Message.objects.filter(session=None, created_at__lt=cutoff).order_by()
    notified = loose.values_list("contact", flat=True).distinct()[: BATCH * BATCHES]
    for_each(notified, partial(_delete_conversations, ended, cutoff))


@transaction.atomic
def _delete_conversations(ended: QuerySet[Session], cutoff: datetime, contact_id: int) -> None:
    contact = lock_contact(contact_id)
    sessions = ended.filter(contact=contact)
    messages = contact.messages.filter(
        Q(session__in=sessions) | Q(session=None, created_at__lt=cutoff)
    )
    leftovers.remove_files_of(Attachment.objects.filter(message__in=messages))
    for part in PARTS.values():
        if part.expire and part.model not in people.OWNERS:
            part.expire(part.within(sessions, messages))
    messages.delete()
    sessions.delete()
    if contact.is_described or contact.sessions.exists() or contact.messages.exists():
        return
    if contact.never_bot or contact.opted_out or _is_in_tests(contact):
        # Only what it takes to honour their wish, or to erase those tests.
        contact.fields = {}
        contact.save(update_fields=["fields"])
    else:
        contact.delete()


def _is_in_tests(contact: Contact) -> bool:
    cases, runs = Case.objects.filter(customer=contact), Run.objects.filter(customers=contact)
    return cases.exists() or runs.exists()


def _sac_items(cutoff: datetime) -> None:
    ended = [Draft.Status.SENT, Draft.Status.DISCARDED, Draft.Status.OBSOLETE]
    _in_batches(Draft.objects.filter(status__in=ended, updated_at__lt=cutoff))
    drafted = Draft.objects.values("external_id")
    questions = Question.objects.filter(
        status__in=[Question.Status.ANSWERED, Question.Status.CLOSED], asked_at__lt=cutoff
    )
    _in_batches(questions.exclude(external_id__in=drafted), _delete_questions)
    claims = Claim.objects.filter(status=Claim.Status.RESOLVED, updated_at__lt=cutoff)
    # An erased claim may still be open: without its row, a poll would read it again.
    _in_batches(claims.filter(erased_at=None), _delete_claims)
    # A thread learns its buyer with a draft, so it has none only once they have all expired.
    _in_batches(Thread.objects.exclude(buyer_id="").exclude(pack_id__in=drafted), _empty_threads)


def _delete_questions(questions: QuerySet[Question]) -> None:
    blank(Trace.objects.filter(subject__in=people.sac_subjects(questions, [], [])))
    questions.delete()


def _delete_claims(claims: QuerySet[Claim]) -> None:
    blank(Trace.objects.filter(subject__in=people.sac_subjects([], [], claims)))
    claims.delete()


def _empty_threads(threads: QuerySet[Thread]) -> None:
    blank(Trace.objects.filter(subject__in=people.sac_subjects([], threads, [])))
    threads.update(buyer_id="")  # the row stays, or its last message would be drafted again
