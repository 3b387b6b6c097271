"""Entries become contacts, in transactions short enough for webhooks to pass between them.

Writing the same entries again changes nothing, so an interrupted import is simply repeated.
"""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice

from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from backoffice.contacts.reading import Entry, Reading
from backoffice.tables.scratch import DiskDict
from conversations.customers import opt_out
from conversations.customers.labels import labels_named
from conversations.models import Contact, ContactId, Session
from core import audit
from core.models import User
from core.text import fold

BATCH = 500
SQLITE_PAUSE = 0.11  # its waiting writers look for the lock only every 0.1 s
_WRITTEN = ("name", "phone", "external_id", "owner", "fields", "is_described", "name_is_given")
_Link = Contact.labels.through

Entries = Mapping[str, Entry]


@dataclass(frozen=True)
class Tally:
    new: int = 0
    changed: int = 0
    unchanged: int = 0


class _Overtaken(Exception):
    """A contact of the batch was merged between its lookup and its lock."""


def summary_of(tally: Tally, refused: int) -> str:
    message = _("New: %(new)d. Changed: %(changed)d. Unchanged: %(unchanged)d. Left out: %(out)d.")
    return message % (vars(tally) | {"out": refused})


def preview(reading: Reading, on_progress: Callable[[int], object] = int) -> Tally:
    return _in_batches(reading.entries, lambda batch: _plan(batch).counts(), on_progress)


def import_contacts(
    reading: Reading, *, actor: User | None, on_progress: Callable[[int], object] = int
) -> Tally:
    label_id = cache(lambda name: labels_named([name])[0].pk)

    def write(batch: Entries) -> Counter[str]:
        label_ids = {name: label_id(name) for entry in batch.values() for name in entry.labels}
        try:
            counts = _write(batch, label_ids, actor)
        except (IntegrityError, _Overtaken):  # such as by a customer's first message
            counts = _write(batch, label_ids, actor)
        if connection.vendor == "sqlite":
            time.sleep(SQLITE_PAUSE)
        return counts

    tally = _in_batches(reading.entries, write, on_progress)
    audit.record("CONTACTS_IMPORTED", actor=actor, **vars(tally), refused=len(reading.refused))
    return tally


def _in_batches(
    entries: DiskDict[str, Entry],
    handle: Callable[[Entries], Counter[str]],
    on_progress: Callable[[int], object],
) -> Tally:
    counts, remaining = Counter[str](), entries.items()
    while batch := dict(islice(remaining, BATCH)):
        counts += handle(batch)
        on_progress(100 * counts.total() // len(entries))
    return Tally(**counts)


@dataclass
class _Plan:
    new: dict[str, Contact]  # by key
    changed: dict[str, Contact]
    labels: dict[str, list[str]]  # those that each key's contact lacks
    size: int

    def counts(self) -> Counter[str]:
        new, changed = len(self.new), len(self.changed)
        return Counter(new=new, changed=changed, unchanged=self.size - new - changed)


def _plan(batch: Entries, *, lock: bool = False) -> _Plan:
    owners = dict(ContactId.objects.filter(key__in=batch).values_list("key", "contact"))
    rows = Contact.objects.filter(pk__in=owners.values(), merged_into=None).order_by("pk")
    stored = {row.pk: row for row in (rows.select_for_update(no_key=True) if lock else rows)}
    if lock and stored.keys() != set(owners.values()):
        raise _Overtaken
    labelled = set(_Link.objects.filter(contact__in=stored).values_list("contact", "label__key"))
    plan = _Plan({}, {}, {}, len(batch))
    for key, entry in batch.items():
        contact = stored.get(owners.get(key, 0)) or Contact()
        plan.labels[key] = [n for n in entry.labels if (contact.pk, fold(n)) not in labelled]
        is_different = _fill(contact, entry)
        is_stricter = opt_out.stricter(entry.opted_out, contact.opted_out) != contact.opted_out
        if contact.pk is None:
            contact.opted_out = entry.opted_out
            contact.opted_out_at = timezone.now() if entry.opted_out else None
            plan.new[key] = contact
        elif is_different or is_stricter or plan.labels[key]:
            plan.changed[key] = contact
    return plan


def _fill(contact: Contact, entry: Entry) -> bool:
    """Whether it changed."""
    given = {
        "name": entry.name,
        "name_is_given": bool(entry.name),
        "is_described": True,
        "phone": contact.phone or entry.phone,
        "external_id": entry.external_id,
        "owner_id": entry.owner_id,
        "fields": contact.fields | entry.fields,
    }
    news = {name: value for name, value in given.items() if value and value != vars(contact)[name]}
    for name, value in news.items():
        setattr(contact, name, value)
    return bool(news)


@transaction.atomic
def _write(batch: Entries, label_ids: Mapping[str, int], actor: User | None) -> Counter[str]:
    plan = _plan(batch, lock=True)
    Contact.objects.bulk_create(plan.new.values())
    ContactId.objects.bulk_create(ContactId(contact=new, key=key) for key, new in plan.new.items())
    for key, contact in plan.changed.items():  # quicker than the CASE that `bulk_update` builds
        contact.save(update_fields=_WRITTEN)
        opt_out.mark(contact, batch[key].opted_out, timezone.now(), source="import", actor=actor)
    links = [
        _Link(contact_id=contact.pk, label_id=label_ids[name])
        for key, contact in (plan.new | plan.changed).items()
        for name in plan.labels[key]
    ]
    _Link.objects.bulk_create(links, ignore_conflicts=True)
    shown = Session.objects.filter(contact__in=plan.changed.values(), closed_at=None)
    shown.update(updated_at=timezone.now())  # for open pages
    return plan.counts()
