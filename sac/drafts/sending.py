"""Delivers a draft that a person approved, at most once."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome
from sac.drafts import outcomes
from sac.drafts.errors import NoLongerNeeded
from sac.models import Draft
from sac.post_sale import replying
from sac.questions import answering

SECOND_LOOK_SECONDS = 3  # a request that timed out may still land
LOOK_FOR = timedelta(seconds=30)


def deliver(draft_id: int) -> None:
    if (draft := _sending(draft_id).select_related("account").first()) is None:
        return
    try:
        if draft.send_began_at is None:
            _send(draft)
        else:
            _settle(draft, overdue=timezone.now() - draft.send_began_at > LOOK_FOR)
    except NoLongerNeeded as lapsed:
        why = lapsed.detail or _("It was answered or closed on Mercado Livre, so it was not sent.")
        outcomes.obsolete(draft, why)
    except answering.AnswerBanned as banned:
        outcomes.failed(draft, banned.detail)


def give_up(failure: ProviderFailure, draft_id: int) -> None:
    if (draft := _sending(draft_id).first()) is None:
        return
    if draft.send_began_at:
        _leave_unknown(draft)
    else:
        outcomes.failed(draft, failure.detail or failure.code)


def _sending(draft_id: int) -> QuerySet[Draft]:
    return Draft.objects.filter(pk=draft_id, status=Draft.Status.SENDING)


def _send(draft: Draft) -> None:
    mine = _sending(draft.pk).filter(decided_at=draft.decided_at)
    try:
        post = _prepare(draft)
        if post and mine.filter(send_began_at=None).update(send_began_at=timezone.now()):
            try:
                post()
            except TemporaryFailure:
                mine.update(send_began_at=None)
                raise
    except PermanentFailure as failure:
        outcomes.failed(draft, failure.detail or failure.code)
    except UnknownOutcome as failure:
        if not _arrived(draft):
            raise TemporaryFailure(failure.code, failure.detail, wait=SECOND_LOOK_SECONDS) from None


def _prepare(draft: Draft) -> Callable[[], None] | None:
    """The step that writes to Mercado Livre, or None if an earlier try turns out to be there."""
    if draft.kind == Draft.Kind.QUESTION:
        return partial(_answer, draft)
    return replying.prepare(draft)


def _answer(draft: Draft) -> None:
    answering.send_answer(draft)
    _record_answer(draft)


@transaction.atomic
def _record_answer(draft: Draft) -> None:
    answering.record_sent(draft)
    outcomes.sent(draft)


def _arrived(draft: Draft) -> bool:
    """Read the resource and, if the text is there, record it."""
    if draft.kind == Draft.Kind.POST_SALE:
        return replying.arrived(draft)
    if found := answering.was_answered(draft):
        _record_answer(draft)
    return found


def _settle(draft: Draft, *, overdue: bool) -> None:
    try:
        if not _arrived(draft):
            error = _("Mercado Livre did not confirm the text and does not show it. Send it again.")
            outcomes.failed(draft, error)
    except TemporaryFailure:
        if not overdue:
            raise
        _leave_unknown(draft)


def _leave_unknown(draft: Draft) -> None:
    error = _("We could not tell whether it arrived. Look on Mercado Livre before sending again.")
    outcomes.unknown(draft, error)
