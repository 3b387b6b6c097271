"""Publishing an answer, and finding out whether one was published."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core import audit
from core.errors import ExplainedError, Invalid, PermanentFailure
from sac import learning
from sac.drafts import outcomes
from sac.drafts.errors import NoLongerNeeded
from sac.meli import api
from sac.models import Account, Draft, Question
from sac.questions.remote import parse_question, read_question

ANSWERED = "SAC_ANSWERED"
BANNED = _("Mercado Livre's moderation removed the answer, so the buyer cannot see it.")
_TAKES_NO_ANSWER = _(
    "Mercado Livre takes no answer to this question, though it has none. The buyer may be blocked."
)


class AnswerBanned(ExplainedError):
    def __init__(self) -> None:
        super().__init__("answer_banned", BANNED)


def publish(account: Account, question_id: str, text: str) -> None:
    """Returns only if the text is on the listing.

    Raises ProviderFailure, NoLongerNeeded or AnswerBanned.
    """
    body = {"question_id": int(question_id), "text": "\n".join(text.splitlines())}
    try:
        reply = api.post(account, "/answers", json=body)
    except api.Refused as refusal:
        # Mercado Livre also says "already answered" of questions that are not.
        called_answered = refusal.code == "not_unanswered_question"
        gone = called_answered or refusal.status == HTTPStatus.NOT_FOUND
        if gone and _published(account, question_id, [text]):
            return
        if called_answered:
            raise PermanentFailure(refusal.code, _TAKES_NO_ANSWER) from None
        raise
    if parse_question(reply).answer_banned:
        raise AnswerBanned


def prepare(draft: Draft) -> Callable[[], None] | None:
    """The step that publishes it, or None if an earlier send turns out to be there."""
    return None if draft.unconfirmed_text and arrived(draft) else partial(_answer, draft)


def arrived(draft: Draft) -> bool:
    """Read the question and, if the draft's text is its answer, record it."""
    if text := _published(draft.account, draft.external_id, draft.possible_texts):
        record_sent(draft, text)
    return bool(text)


@transaction.atomic
def record_sent(draft: Draft, text: str = "") -> Draft | None:
    """As `outcomes.sent`, for the question too. With nobody's approval, it was the bot's answer."""
    question = Question.objects.filter(account=draft.account_id, external_id=draft.external_id)
    question.select_for_update().first()
    if (sent := outcomes.sent(draft, text=text)) is None:
        return None
    applied = sent.decided_by is None
    question.update(
        status=Question.Status.ANSWERED,
        answer=sent.text,
        answered_at=timezone.now(),
        applied=applied,
    )
    audit.record(ANSWERED, actor=sent.decided_by, external_id=sent.external_id, applied=applied)
    if sent.keep and sent.decided_by:
        with suppress(Invalid):  # checked on approval; the buyer may have been erased since
            learning.keep_answer(sent, user=sent.decided_by, scope=sent.keep)
    return sent


def _answer(draft: Draft) -> None:
    publish(draft.account, draft.external_id, draft.text)
    record_sent(draft)


def _published(account: Account, question_id: str, texts: list[str]) -> str:
    """The text that is the answer; "" while there is none. Raises if it ended another way."""
    remote = read_question(account, question_id)
    if remote.answer_banned:
        raise AnswerBanned
    text = next(filter(remote.shows, texts), "")
    if not (text or remote.is_open):
        raise NoLongerNeeded
    return text
