"""A failure here asks for a line in the app's `personal.py`."""

import inspect
import re

from django.apps import apps
from django.db import transaction
from django.utils import timezone

from conversations.models import Contact, Message, Session
from conversations.receive import identity
from core.outbox.registry import HANDLERS
from core.personal import PARTS
from handoff.models import SalesLease

OWNERS = {Contact: "contact", Session: "session", Message: "message"}
PLAIN_IDS = {f"{owner}_id": owner for owner in OWNERS.values()}


def fields():
    for model in apps.get_models():
        if not model.__module__.startswith(("demo.", "tests.")):
            yield from (*model._meta.fields, *model._meta.many_to_many)


def is_declared(field, owner):
    lookups = {(part.model, getattr(part, owner)) for part in PARTS.values()}
    if (
        field.many_to_many
        and (field.remote_field.through, field.m2m_reverse_field_name()) in lookups
    ):
        return True
    return (field.model, field.name) in lookups


def test_it_covers_every_relation_to_a_contact_session_or_message():
    missing = [
        str(field)
        for field in fields()
        if (owner := OWNERS.get(field.related_model) or PLAIN_IDS.get(field.name))
        and field.related_model is not field.model
        and not is_declared(field, owner)
    ]

    assert missing == ["sac.Draft.message_id"]  # Mercado Livre's id, which is no row of ours


def test_it_covers_the_tables_that_hang_from_a_persons_rows():
    declared = {part.model for part in PARTS.values()}
    personal = {part.model for part in PARTS.values() if part.exported} - set(OWNERS)
    hanging = {f.model for f in fields() if f.related_model in personal and not f.many_to_many}
    links = {f.remote_field.through for f in fields() if f.many_to_many and f.model in OWNERS}

    assert (hanging | links) - declared == set()


def test_it_covers_every_job_that_names_a_persons_row():
    missing = []
    for part in PARTS.values():
        words = [word.lower() for word in re.findall("[A-Z][a-z]*", part.model.__name__)]
        likely = {"_".join([*words[start:], "id"]) for start in range(len(words))}
        missing += [
            (kind, key)
            for kind, handler in HANDLERS.items()
            for key in inspect.signature(handler.run).parameters
            if key in likely and not any(key in each.job_keys for each in PARTS.values())
        ]

    assert missing == []


def test_it_knows_what_a_contact_may_have_only_one_of():
    for part in PARTS.values():
        meta = part.model._meta
        unique = [
            *(constraint.fields for constraint in meta.total_unique_constraints),
            *meta.unique_together,
            *([field.name] for field in meta.fields if field.unique),
        ]
        for columns in unique:
            if part.contact in columns:
                assert part.one_per is not None, part.name
                assert {part.contact, *part.one_per} == set(columns), part.name


def test_it_merges_a_higher_apps_rows_and_keeps_one_of_each(db):
    ids, now = ["5511987650001", "5511987650002"], timezone.now()
    with transaction.atomic():
        one, other = (identity.recognise([each], now) for each in ids)
    for contact, target in ((one, "hubspot"), (one, "egestor"), (other, "hubspot")):
        SalesLease.objects.create(contact=contact, target=target)

    with transaction.atomic():
        kept = identity.recognise(ids, now)

    leases = SalesLease.objects.order_by("target").values_list("contact", "target")
    assert list(leases) == [(kept.pk, "egestor"), (kept.pk, "hubspot")]
