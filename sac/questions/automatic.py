"""The automatic answer, which leaves at most once."""

from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure
from sac.drafts.errors import NoLongerNeeded
from sac.models import Draft, Question
from sac.questions import outcomes
from sac.questions.answering import AnswerBanned, publish
from sac.questions.remote import RemoteQuestion, read_question

JOB = "sac.answer"
ANSWERING = Question.Status.ANSWERING


def send(question_pk: int) -> None:
    row = Question.objects.filter(pk=question_pk, status=ANSWERING)
    if not (question := row.select_related("account").first()):
        return
    if question.send_began_at:
        _reconcile(question)
    elif not (question.account.auto_answer and question.account.active):
        outcomes.hold_if_still(question, ANSWERING, Draft.Reason.AUTO_ANSWER_OFF)
    elif row.filter(send_began_at=None).update(send_began_at=timezone.now()):
        _post(question)


def give_up(failure: ProviderFailure, question_pk: int) -> None:
    if question := Question.objects.filter(pk=question_pk).first():
        error = _unconfirmed() if question.send_began_at else failure.detail or failure.code
        outcomes.hold_if_still(question, ANSWERING, Draft.Reason.ANSWER_FAILED, error)


def _post(question: Question) -> None:
    """An unknown outcome escapes with the mark still set, so that the retry only reads."""
    try:
        publish(question.account, question.external_id, question.answer)
    except AnswerBanned:
        outcomes.settle(question, RemoteQuestion(answer_banned=True))
    except NoLongerNeeded:
        _unmark(question)
        outcomes.settle(question, RemoteQuestion())
    except TemporaryFailure:
        _unmark(question)
        raise
    except PermanentFailure as refusal:
        _unmark(question)
        give_up(refusal, question.pk)
    else:
        outcomes.record_automatic_answer(question)


def _unmark(question: Question) -> None:
    Question.objects.filter(pk=question.pk).update(send_began_at=None)


def _reconcile(question: Question) -> None:
    remote = read_question(question.account, question.external_id)
    if remote.is_open:
        # A person may safely send it: Mercado Livre takes only one answer to a question.
        outcomes.hold_if_still(question, ANSWERING, Draft.Reason.ANSWER_FAILED, _unconfirmed())
    else:
        outcomes.settle(question, remote)


def _unconfirmed() -> str:
    return _("Mercado Livre did not confirm the automatic answer, and it was not sent again.")
