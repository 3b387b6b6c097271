"""What the page sends. The rules about a reply or a reason are the actions' own."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.errors import Invalid
from handoff.inbox.queues import MAX_ROWS, QUEUES

MAX_ID = 2**63 - 1


class PositionForm(forms.Form):
    """Where the operator is: which list, how much of it, and from which message on."""

    view = forms.ChoiceField(choices=[(key, key) for key in QUEUES])
    rows = forms.IntegerField(min_value=1, max_value=MAX_ROWS)
    since = forms.IntegerField(min_value=0, max_value=MAX_ID)


class ReplyForm(forms.Form):
    text = forms.CharField(required=False)
    idempotency_key = forms.CharField(required=False, max_length=200)


class CloseForm(forms.Form):
    outcome = forms.CharField(required=False)
    last_seen_message_id = forms.IntegerField(required=False, min_value=0, max_value=MAX_ID)


class BulkCloseForm(forms.Form):
    sessions = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    outcome = forms.CharField(required=False)

    def clean_sessions(self) -> dict[UUID, int | None]:
        """Each is `<id>` or `<id>:<the unread count that its row showed>`."""
        rows = [row.partition(":") for row in self.cleaned_data["sessions"] or []]
        try:
            return {UUID(pk): int(unread) if unread else None for pk, _colon, unread in rows}
        except ValueError:
            raise forms.ValidationError(_("Select the conversations again.")) from None


class TransferForm(forms.Form):
    to = forms.CharField(required=False)
    note = forms.CharField(required=False)
    last_seen_operator = forms.CharField(required=False)


class NeverBotForm(forms.Form):
    never_bot = forms.BooleanField(required=False)


class ForceCloseForm(forms.Form):
    reason = forms.CharField(required=False)


def position(query: QueryDict) -> dict[str, Any]:
    """Only the usable values, so that a mangled link still opens the inbox."""
    form = PositionForm(query)
    form.full_clean()
    return form.cleaned_data


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        problems = " ".join(str(error) for errors in form.errors.values() for error in errors)
        raise Invalid("invalid", _("Nothing was done. %(problems)s") % {"problems": problems})
    return form.cleaned_data
