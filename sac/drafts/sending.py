"""Delivers a draft that a person approved, by the rule of `sac.sending_once`."""

from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from core import outbox
from core.errors import ProviderFailure, TemporaryFailure
from sac import sending_once
from sac.drafts import outcomes
from sac.drafts.errors import NoLongerNeeded
from sac.meli import api
from sac.models import Draft
from sac.post_sale import replying
from sac.questions import answering

JOB = "sac.send_draft"


def queue(draft: Draft, delay: float = 0) -> None:
    outbox.enqueue(JOB, provider=api.PROVIDER, delay=delay, draft_id=draft.pk)


def deliver(draft_id: int) -> None:
    if (draft := _sending(draft_id)) is None:
        return
    try:
        sending_once.attempt(_send_of(draft))
    except TemporaryFailure as failure:
        _note(draft, _("Not sent yet, and being tried again. %(why)s") % {"why": failure.detail})
        raise
    except NoLongerNeeded as lapsed:
        why = lapsed.detail or _("It was answered or closed on Mercado Livre, so it was not sent.")
        outcomes.obsolete(draft, why)
    except answering.AnswerBanned as banned:
        outcomes.failed(draft, banned.detail)


def give_up(failure: ProviderFailure, draft_id: int) -> None:
    if draft := _sending(draft_id):
        sending_once.give_up(_send_of(draft), failure)


def _sending(draft_id: int) -> Draft | None:
    drafts = Draft.objects.filter(pk=draft_id, status=Draft.Status.SENDING)
    return drafts.select_related("account").first()


def _send_of(draft: Draft) -> sending_once.Send:
    is_question = draft.kind == Draft.Kind.QUESTION
    return sending_once.Send(
        row=outcomes.if_unchanged(draft),
        prepare=partial(answering.prepare if is_question else replying.prepare, draft),
        arrived=partial(answering.arrived if is_question else replying.arrived, draft),
        look_again=partial(_look_again, draft),
        refused=partial(outcomes.failed, draft),
        unknown=partial(outcomes.unknown, draft),
    )


def _look_again(draft: Draft, delay: float) -> None:
    _note(draft, _("Mercado Livre has not confirmed it yet. It may still arrive: do not resend."))
    queue(draft, delay)


def _note(draft: Draft, note: str) -> None:
    """Tells the page why the draft is still sending."""
    outcomes.if_unchanged(draft).exclude(error=note).update(error=note, updated_at=timezone.now())
