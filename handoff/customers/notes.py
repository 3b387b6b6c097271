"""The team's notes about a customer."""

from django.db import transaction
from django.utils.translation import gettext as _

from core import audit
from core.errors import Forbidden
from core.models import Role, User
from handoff.actions.notes import checked_text
from handoff.customers.finding import lock_customer
from handoff.models import CustomerNote


@transaction.atomic
def add_note(contact_id: int, *, user: User, text: str) -> CustomerNote:
    text = checked_text(text)
    contact = lock_customer(contact_id, user)
    last = contact.notes.order_by("pk").last()
    if last and (last.author_id, last.text) == (user.pk, text):  # the form was sent twice
        return last
    contact.is_described = True
    contact.save(update_fields=["is_described"])
    note = contact.notes.create(author=user, text=text)
    audit.record("CONTACT_NOTE_ADDED", actor=user, external_id=contact.pk, note_id=note.pk)
    return note


@transaction.atomic
def delete_note(contact_id: int, note_id: int, *, user: User) -> None:
    contact = lock_customer(contact_id, user)
    if note := contact.notes.filter(pk=note_id).first():
        if note.author_id != user.pk and not user.has_role(Role.SUPERVISOR):
            raise Forbidden("forbidden", _("Your role does not allow this."))
        note.delete()
        audit.record("CONTACT_NOTE_DELETED", actor=user, external_id=contact.pk, note_id=note_id)
