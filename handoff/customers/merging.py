"""A supervisor says that two records are one person."""

from dataclasses import dataclass
from hashlib import sha256

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.profile import current_profile
from conversations.customers import records
from conversations.customers.contacts import lock_contact
from conversations.models import Contact
from conversations.receive import identity
from core.errors import Conflict, Forbidden, Invalid
from core.models import Role, User
from handoff.actions.ownership import require_active
from handoff.inbox import formats
from handoff.registrations import shown


@dataclass(frozen=True)
class Line:
    label: str
    main: str
    other: str
    result: str

    @property
    def lost(self) -> str:
        return next((value for value in (self.main, self.other) if value != self.result), "")


@dataclass(frozen=True)
class Preview:
    lines: list[Line]
    phones: list[str]
    labels: list[str]
    opted_out: str

    @property
    def version(self) -> str:
        """Names what a supervisor saw, so that only that is lost."""
        return sha256(repr([(line.main, line.other) for line in self.lines]).encode()).hexdigest()


def preview_of(main: Contact, other: Contact) -> Preview:
    if main == other:
        raise Invalid("same_contact", _("These two are already one customer."))
    columns = (_described(main), _described(other), _described(records.joined(main, other)))
    lines = [
        Line(label, value, in_other, result)
        for (label, value), (_label, in_other), (_same, result) in zip(*columns, strict=True)
    ]
    scopes = {main.opted_out, other.opted_out}
    return Preview(
        [line for line in lines if line.result],
        [formats.phone(contact.phone) for contact in (main, other) if contact.phone],
        sorted({label.name for contact in (main, other) for label in contact.labels.all()}),
        next((str(scope.label) for scope in Contact.OptOut if scope in scopes), ""),
    )


@transaction.atomic
def merge(main_id: int, other_id: int, *, user: User, version: str) -> Contact:
    require_active(user)
    if not user.has_role(Role.SUPERVISOR):
        raise Forbidden("forbidden", _("Your role does not allow this."))
    stale = Conflict("contact_changed", _("One of them changed meanwhile. Check again."))
    locked = {}
    for contact_id in sorted({main_id, other_id}):
        locked[contact_id] = lock_contact(contact_id)
        if locked[contact_id].pk != contact_id:
            raise stale
    if preview_of(locked[main_id], locked[other_id]).version != version:
        raise stale
    gone, kept = locked.values()
    identity.merge(gone, kept, timezone.now(), main=locked[main_id], actor=user)
    return kept


def _described(record: Contact | records.Record) -> list[tuple[str, str]]:
    fields = records.lasting_fields(current_profile())
    return [
        (_("Name"), record.name),
        *((field.label, shown(field, record.fields.get(field.key))) for field in fields),
        (_("Account owner"), str(record.owner or "")),
        (_("External id"), record.external_id),
    ]
