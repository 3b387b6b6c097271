"""Publishing an answer, and finding out whether one was published."""

from http import HTTPStatus

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core import audit
from core.errors import PermanentFailure
from sac.drafts.errors import NoLongerNeeded
from sac.meli import api
from sac.models import Account, Draft, Question
from sac.questions.remote import parse_question, read_question

ANSWERED = "SAC_ANSWERED"
BANNED = _("Mercado Livre's moderation removed the answer, so the buyer cannot see it.")
_CAUSES = {
    "not_active_item": _("The listing is paused or closed. Reactivate it, then send the answer."),
    "not_unanswered_question": _(
        "Mercado Livre takes no answer to this question, though it has none. "
        "The buyer may be blocked."
    ),
}
_FORBIDDEN = _("Mercado Livre did not allow the answer. Check the application's permissions.")


class AnswerBanned(PermanentFailure):
    def __init__(self) -> None:
        super().__init__("answer_banned", BANNED)


def publish(account: Account, question_id: str, text: str) -> None:
    """Returns only if the text is on the listing. Raises ProviderFailure or NoLongerNeeded."""
    body = {"question_id": int(question_id), "text": "\n".join(text.splitlines())}
    try:
        reply = api.post(account, "/answers", json=body)
    except api.Refused as refusal:
        # Mercado Livre also says "already answered" of questions that are not.
        gone = refusal.code == "not_unanswered_question" or refusal.status == HTTPStatus.NOT_FOUND
        if gone and is_published(account, question_id, text):
            return
        otherwise = _FORBIDDEN if refusal.status == HTTPStatus.FORBIDDEN else refusal.detail
        raise PermanentFailure(refusal.code, _CAUSES.get(refusal.code, otherwise)) from None
    if parse_question(reply).answer_banned:
        raise AnswerBanned


def is_published(account: Account, question_id: str, text: str) -> bool:
    """False while the question is open. Raises NoLongerNeeded if it ended another way."""
    remote = read_question(account, question_id)
    if remote.answer_banned:
        raise AnswerBanned
    if remote.shows(text):
        return True
    if remote.is_open:
        return False
    raise NoLongerNeeded


def send_answer(draft: Draft) -> None:
    publish(draft.account, draft.external_id, draft.text)


def was_answered(draft: Draft) -> bool:
    return is_published(draft.account, draft.external_id, draft.text)


def record_sent(draft: Draft) -> None:
    """Call it in the transaction that marks the draft as sent."""
    Question.objects.filter(account=draft.account, external_id=draft.external_id).update(
        status=Question.Status.ANSWERED, answer=draft.text, answered_at=timezone.now()
    )
    audit.record(ANSWERED, actor=draft.decided_by, external_id=draft.external_id, applied=False)
