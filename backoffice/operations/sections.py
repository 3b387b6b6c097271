"""The backlog as the operations page lists it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.llm.health import model_trouble, on_fallback_since
from backoffice.operations import backlog
from backoffice.operations.jobs import KINDS
from conversations.models import Contact, Message, WebhookItem
from core.models import Job
from core.outbox.registry import HANDLERS

OVERDUE_AFTER = timedelta(minutes=2)
SHOWN = 25


@dataclass(frozen=True)
class Row:
    name: str
    at: datetime | None
    problem: str
    link: str = ""
    retry_url: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    advice: str
    total: int
    rows: list[Row]


def sections(now: datetime) -> list[Section]:
    """Only those that hold something."""
    late = {name: rows for name, (rows, since) in backlog.queues(now - OVERDUE_AFTER).items()}
    mend = _("Mend the cause, then retry.")
    decide = _("Never repeated automatically. Open the conversation to decide.")
    resumes = _("They resume by themselves once the workers and beat are running.")
    waits = _("They are tried again automatically, at growing intervals.")
    sends = backlog.troubled_sends().select_related("contact")
    lists: list[tuple[str, str, backlog.Rows, Callable[[Any], Row]]] = [
        (_("Failed jobs"), mend, backlog.failed_jobs(), _job),
        (_("Failed webhook items"), mend, backlog.failed_items(), _item),
        (_("Sends in doubt or not delivered"), decide, sends, _send),
        (_("Overdue turns"), resumes, late["turns"], _turn),
        (_("Overdue webhook items"), resumes, late["webhook_items"].defer("body"), _item),
        (_("Overdue jobs"), resumes, late["jobs"], _job),
        (_("Jobs being retried"), waits, backlog.retrying_jobs(), _job),
    ]
    return _model(now) + [
        Section(title, advice, total, [describe(row) for row in rows[:SHOWN]])
        for title, advice, rows, describe in lists
        if (total := backlog.count(rows))
    ]


def _model(now: datetime) -> list[Section]:
    if not (trouble := model_trouble(now)):
        return _fallback(now)
    cause = _("Today's token budget is spent.") if trouble.budget_spent else trouble.cause
    advice = _("Meanwhile, customers go to the queue and buyers' messages wait for a person.")
    row = Row(settings.MODEL, trouble.since, cause)
    return [Section(_("The model is not answering"), advice, 1, [row])]


def _fallback(now: datetime) -> list[Section]:
    if not (since := on_fallback_since(now)):
        return []
    advice = _("Customers are being answered. The first model takes over again when it is back.")
    row = Row(settings.MODEL, since, _("It failed or was late. The log has the cause."))
    title = _("The fallback model is answering: %s") % settings.FALLBACK_MODEL
    return [Section(title, advice, 1, [row])]


def _job(job: Job) -> Row:
    handler = HANDLERS.get(job.kind)
    retriable = job.status == Job.Status.FAILED and handler and handler.retriable
    link = reverse("admin:core_job_change", args=[job.pk])
    retry_url = reverse("operations:retry_job", args=[job.pk]) if retriable else ""
    name = f"{KINDS.get(job.kind, job.kind)} #{job.pk}"
    return Row(name, job.finished_at or job.created_at, job.error, link, retry_url)


def _item(item: WebhookItem) -> Row:
    failed = item.status == WebhookItem.Status.FAILED
    link = reverse("admin:conversations_webhookitem_change", args=[item.pk])
    retry_url = reverse("operations:retry_item", args=[item.pk]) if failed else ""
    return Row(f"#{item.pk} {item.sender}", item.received_at, item.note, link, retry_url)


def _send(message: Message) -> Row:
    link = reverse("inbox:conversation", args=[message.session_id]) if message.session_id else ""
    problem = " · ".join(filter(None, [str(message.get_status_display()), message.error]))
    return Row(str(message.contact), message.status_at, problem, link)


def _turn(contact: Contact) -> Row:
    return Row(str(contact), contact.turn_due_at, str(Message.Handler.PENDING.label))
