"""Where one person's data lies. Export and erasure both read it from here."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import CharField, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from agents.models import Trace
from conversations import addresses
from conversations.models import (
    Attachment,
    Contact,
    Message,
    OutOfPortfolioDemand,
    Session,
    Transition,
    WebhookItem,
)
from core.errors import Invalid
from core.models import Job
from handoff.models import Note, SalesRecord
from sac.models import Claim, ClaimAction, Draft, KeptAnswer, Question, Thread
from sac.questions.briefing import terms

Records = dict[str, QuerySet[Any]]


def find_contact(typed: str) -> Contact:
    found = list(Contact.objects.filter(ids__key__in=addresses.typed_keys(typed)).distinct())
    if not found:
        raise Invalid("unknown_person", _("Nothing is stored under this id."))
    if len(found) > 1:
        raise Invalid("ambiguous", _("Two contacts match. Begin with + and the country's code."))
    return found[0]


def contact_records(contact: Contact) -> Records:
    sessions = Session.objects.filter(contact=contact)
    subjects = [str(pk) for pk in sessions.values_list("pk", flat=True)]
    return {
        "contact": Contact.objects.filter(pk=contact.pk),
        "ids": contact.ids.all(),
        "conversations": sessions,
        "messages": Message.objects.filter(contact=contact),
        "attachments": Attachment.objects.filter(message__contact=contact),
        "notes": Note.objects.filter(session__in=sessions),
        "transitions": Transition.objects.filter(session__in=sessions),
        "out_of_portfolio": OutOfPortfolioDemand.objects.filter(session__in=sessions),
        "sales_records": SalesRecord.objects.filter(session__in=sessions),
        "model_calls": Trace.objects.filter(Q(contact_id=contact.pk) | Q(subject__in=subjects)),
    }


def webhook_items(contact: Contact) -> QuerySet[WebhookItem]:
    """In any status. A delivery report has no sender, so it is known by whom or what it names."""
    keys = set(contact.ids.values_list("key", flat=True))
    names = keys | set(contact.messages.values_list("provider_id", flat=True)) - {""}
    unowned = WebhookItem.objects.filter(contact=None, sender="").values_list("pk", "body")
    naming = [
        pk
        for pk, body in unowned.iterator()
        if any(addresses.matching_key(text) in names for text in _strings(json.loads(bytes(body))))
    ]
    return WebhookItem.objects.filter(Q(contact=contact) | Q(sender__in=keys) | Q(pk__in=naming))


def buyer_records(buyer_id: str) -> Records:
    questions = Question.objects.filter(buyer_id=buyer_id)
    threads = Thread.objects.filter(buyer_id=buyer_id)
    claims = Claim.objects.filter(buyer_id=buyer_id)
    # A blank id would match everyone whose id is unknown.
    if not buyer_id or not (questions.exists() or threads.exists() or claims.exists()):
        raise Invalid("unknown_person", _("Nothing is stored under this id."))
    asked = [terms(text) for text in questions.values_list("text", flat=True)]
    kept = KeptAnswer.objects.filter(account__in=questions.values("account"))
    return {
        "questions": questions,
        "threads": threads,
        "drafts": Draft.objects.filter(
            Q(kind=Draft.Kind.QUESTION, external_id__in=questions.values("external_id"))
            | Q(kind=Draft.Kind.POST_SALE, external_id__in=threads.values("pack_id"))
        ),
        "claims": claims,
        "claim_actions": ClaimAction.objects.filter(claim__in=claims),
        "kept_answers": kept.filter(pk__in=[k.pk for k in kept if terms(k.question) in asked]),
        "model_calls": Trace.objects.filter(subject__in=sac_subjects(questions, threads, claims)),
    }


def sac_subjects(
    questions: Iterable[Question], threads: Iterable[Thread], claims: Iterable[Claim]
) -> list[str]:
    """What their traces are filed under."""
    return [
        *(f"question:{question.external_id}" for question in questions),
        *(f"thread:{thread.pack_id}" for thread in threads),
        *(f"claim:{claim.pk}" for claim in claims),
    ]


def jobs_naming(key: str, rows: QuerySet[Any], column: str = "pk") -> QuerySet[Job]:
    """The jobs whose payload holds, under `key`, that column of one of these rows."""
    ids = [str(value) for value in rows.values_list(column, flat=True)]
    return Job.objects.alias(named=Cast(KT(f"payload__{key}"), CharField())).filter(named__in=ids)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
