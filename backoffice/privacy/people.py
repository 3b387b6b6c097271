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
    Contact,
    Message,
    Session,
    WebhookItem,
)
from core.errors import Invalid
from core.models import Job
from core.personal import PARTS, Part
from sac.models import Claim, ClaimAction, Draft, KeptAnswer, Question, Thread
from sac.questions.briefing import terms

# They go last, since the other tables are found through them.
OWNERS = (Contact, Session, Message)

Records = dict[str, QuerySet[Any]]


def find_contact(typed: str) -> Contact | None:
    found = list(Contact.objects.filter(ids__key__in=addresses.typed_keys(typed)).distinct())
    if len(found) > 1:
        raise Invalid("ambiguous", _("Two contacts match. Begin with + and the country's code."))
    return found[0] if found else None


def all_records(contact: Contact) -> Records:
    """What an export holds."""
    records = {part.name: rows for part, rows in parts_of(contact).items() if part.exported}
    return records | {"webhook_items": webhook_items(contact)}


def parts_of(contact: Contact) -> dict[Part, QuerySet[Any]]:
    """Of the webhook items, only those that point at them: the rest take a search to find."""
    sessions, messages = contact.sessions.all(), contact.messages.all()
    return {part: part.of_contact(contact.pk, sessions, messages) for part in PARTS.values()}


def webhook_items(contact: Contact) -> QuerySet[WebhookItem]:
    """In any status."""
    keys = set(contact.ids.values_list("key", flat=True))
    message_ids = set(contact.messages.values_list("provider_id", flat=True)) - {""}
    return WebhookItem.objects.filter(Q(contact=contact) | _items_naming(keys, message_ids))


def items_without_contact(typed: str) -> QuerySet[WebhookItem]:
    """A first message that is unread or unreadable, or a report that came after an erasure."""
    return WebhookItem.objects.filter(_items_naming(addresses.typed_keys(typed) - {""}, set()))


def _items_naming(keys: set[str], message_ids: set[str]) -> Q:
    """A delivery report has no sender, so it is known by whom or what it names.

    Under another sender, a phone may be that sender's text, but a BSUID or a LID is this
    person's, writing from a phone that is not yet known to be theirs.
    """
    any_name = keys | message_ids
    hidden_ids = {key for key in keys if not addresses.phone_of(key)}
    unowned = WebhookItem.objects.filter(contact=None).values_list("pk", "sender", "body")
    naming = [
        pk
        for pk, sender, body in unowned.iterator()
        if not (hidden_ids if sender else any_name).isdisjoint(
            map(addresses.matching_key, _strings(json.loads(bytes(body))))
        )
    ]
    return Q(sender__in=keys) | Q(pk__in=naming)


def buyer_records(buyer_id: str) -> Records:
    if not buyer_id:  # it would match everyone whose id is unknown
        raise Invalid("unknown_person", _("Nothing is stored under this id."))
    questions = Question.objects.filter(buyer_id=buyer_id)
    threads = Thread.objects.filter(buyer_id=buyer_id)
    claims = Claim.objects.filter(buyer_id=buyer_id)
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
