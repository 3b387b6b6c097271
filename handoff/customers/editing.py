"""Adding a customer and changing their record, under the contact's lock."""

from collections.abc import Mapping
from typing import Any, TypedDict

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.profile import current_profile
from agents.validation import as_text
from conversations import addresses, outgoing
from conversations.customers import opt_out
from conversations.customers.labels import labels_named
from conversations.customers.phones import lock_by_phone, read_phone
from conversations.customers.records import lasting_fields
from conversations.models import Contact, ContactId
from conversations.models.contacts import NAME_KEY
from core import audit
from core.errors import Conflict, Forbidden, Invalid
from core.models import Role, User
from handoff.actions.ownership import require_active
from handoff.customers import finding, values


class Changes(TypedDict, total=False):
    """A key that is left out stays as it is, and so does a field that is not named."""

    phone: str
    name: str
    fields: Mapping[str, object]
    labels: list[str]
    owner: str  # a username
    external_id: str
    opted_out: str


@transaction.atomic
def upsert(phone: str, changes: Changes, *, user: User) -> tuple[Contact, bool]:
    """As an import does, it only adds: an empty value erases nothing, and lifts no opt-out."""
    contact, is_new = _lock_visible(phone, user)
    given: Any = {key: value for key, value in changes.items() if value and key != "phone"}
    given["fields"] = {k: v for k, v in given.get("fields", {}).items() if not _is_empty(v)}
    if "labels" in given:
        given["labels"] = [*given["labels"], *(label.name for label in contact.labels.all())]
    if scope := given.pop("opted_out", ""):
        opt_out.mark(contact, scope, timezone.now(), source="api", actor=user)
    _apply(contact, given, user, is_new=is_new)
    return contact, is_new


@transaction.atomic
def add(phone: str, changes: Changes, *, user: User) -> tuple[Contact, bool]:
    """Whoever already has the phone is returned as they are."""
    contact, is_new = _lock_visible(phone, user)
    if is_new:
        _apply(contact, changes, user, is_new=True)
        _set_opt_out(contact, changes.get("opted_out", ""), user, "operator")
    return contact, is_new


@transaction.atomic
def edit(contact_id: int, changes: Changes, *, user: User, source: str = "api") -> Contact:
    """An empty value erases."""
    contact = finding.lock_customer(contact_id, user)
    _apply(contact, changes, user)
    if "opted_out" in changes:
        _set_opt_out(contact, changes["opted_out"], user, source)
    return contact


def _lock_visible(phone: str, user: User) -> tuple[Contact, bool]:
    contact, is_new = lock_by_phone(phone)
    if not finding.sees(user, contact):
        raise Conflict("phone_taken", _("Another department looks after this phone's customer."))
    return contact, is_new


def _apply(contact: Contact, changes: Changes, user: User, *, is_new: bool = False) -> None:
    require_active(user)
    wanted = _checked(contact, changes)
    changed = [name for name, value in wanted.items() if getattr(contact, name) != value]
    for name in changed:
        setattr(contact, name, wanted[name])
    if "labels" in changes:
        labels = labels_named(changes["labels"])
        if set(labels) != set(contact.labels.all()):
            contact.labels.set(labels)
            changed.append("labels")
    if "phone" in changes and _change_phone(contact, changes["phone"]):
        changed.append("phone")
    _check_lookup_identity(contact, changed, user)
    if changed or is_new:
        contact.is_described = True
        contact.save(update_fields=[*wanted, "phone", "is_described"])
        outgoing.touch_sessions_of(contact.pk)  # for open pages
        action = "CONTACT_ADDED" if is_new else "CONTACT_CHANGED"
        named = sorted({name.removesuffix("_is_given") for name in changed})
        audit.record(action, actor=user, external_id=contact.pk, fields=named)


def _check_lookup_identity(contact: Contact, changed: list[str], user: User) -> None:
    """Lookups show an external id's data to whoever writes from its record's phone."""
    is_rebound = "external_id" in changed or ("phone" in changed and contact.external_id)
    if is_rebound and not user.has_role(Role.SUPERVISOR):
        message = _("Only a supervisor can change an external id, or the phone that has one.")
        raise Forbidden("forbidden", message)


def _checked(contact: Contact, changes: Changes) -> dict[str, Any]:
    wanted: dict[str, Any] = {}
    if "name" in changes:
        wanted["name"] = values.checked_name(changes["name"])
        wanted["name_is_given"] = bool(wanted["name"])
    if "fields" in changes:
        wanted["fields"] = _fields_after(contact.fields, changes["fields"])
    name, registered = wanted.get("name"), contact.fields.get(NAME_KEY)
    fields = wanted.get("fields", contact.fields)
    # Or the agents would go on offering the old name for reconfirmation.
    if name and name != contact.name and registered and fields.get(NAME_KEY) == registered:
        wanted["fields"] = fields | {NAME_KEY: name}
    if "owner" in changes:
        wanted["owner"] = _owner_named(changes["owner"], contact.owner)
    if "external_id" in changes:
        wanted["external_id"] = values.checked_external_id(changes["external_id"])
    return wanted


def _fields_after(before: dict[str, str], given: Mapping[str, object]) -> dict[str, str]:
    fields = {field.key: field for field in lasting_fields(current_profile())}
    after = dict(before)
    for key, value in given.items():
        if key not in fields and key not in before:
            raise _not_one_of("unknown_field", key, ", ".join(fields))
        if _is_empty(value):
            after.pop(key, None)
        elif value != before.get(key):
            if key not in fields:  # the company has retired it
                raise _not_one_of("unknown_field", key, ", ".join(fields))
            try:
                after[key] = values.checked_field(fields[key], value)
            except Invalid as refusal:
                raise Invalid(refusal.code, f"{key}: {refusal.detail}") from None
    return after


def _not_one_of(code: str, value: str, choices: str) -> Invalid:
    message = _("“%(value)s” is not one of: %(choices)s.")
    return Invalid(code, message % {"value": value[:64], "choices": choices})


def _is_empty(value: object) -> bool:
    return value is None or (isinstance(value, str) and not as_text("text", value))


def _owner_named(username: str, current: User | None) -> User | None:
    if not username:
        return None
    if current and current.username == username:
        return current
    if owner := User.objects.filter(username=username, is_active=True).first():
        return owner
    message = _("Nobody on the team has the username “%(name)s”.") % {"name": username[:150]}
    raise Invalid("unknown_owner", message)


def _change_phone(contact: Contact, typed: str) -> bool:
    """It mends a slip of the finger. A history and an opt-out belong to the number they came by."""
    if typed.removeprefix("+") == contact.phone:
        return False
    key = addresses.matching_key(number := read_phone(typed))
    if key == addresses.matching_key(contact.phone):
        return False
    if not contact.ids.filter(key=key).exists():
        if contact.opted_out or contact.sessions.exists() or contact.messages.exists():
            message = _("This phone has a history. Add the new one as a customer, then merge them.")
            raise Conflict("phone_in_use", message)
        try:
            with transaction.atomic():
                ContactId.objects.create(contact=contact, key=key)
        except IntegrityError:
            raise Conflict("phone_taken", _("Another customer has this phone.")) from None
        contact.ids.filter(key=addresses.matching_key(contact.phone)).delete()
    contact.phone = number
    return True


def _set_opt_out(contact: Contact, scope: str, user: User, source: str) -> None:
    now = timezone.now()
    if scope not in (contact.opted_out, opt_out.ALL):
        opt_out.lift(contact, now, source=source, actor=user)
    opt_out.mark(contact, scope, now, source=source, actor=user)
