"""Delivers an automatic answer, by the rule of `sac.sending_once`."""

from functools import partial

from core import outbox
from core.errors import ProviderFailure
from sac import sending_once
from sac.drafts.errors import NoLongerNeeded
from sac.meli import api
from sac.models import Draft, Question
from sac.questions import outcomes
from sac.questions.answering import AnswerBanned, publish
from sac.questions.remote import RemoteQuestion, read_question

JOB = "sac.answer"
ANSWERING = Question.Status.ANSWERING


def queue(question: Question, delay: float = 0) -> None:
    outbox.enqueue(JOB, provider=api.PROVIDER, delay=delay, question_pk=question.pk)


def send(question_pk: int) -> None:
    if (question := _answering(question_pk)) is None:
        return
    if question.send_began_at or (question.account.auto_answer and question.account.active):
        sending_once.attempt(_send_of(question))
    else:
        outcomes.hold_if_still(question, ANSWERING, Draft.Reason.AUTO_ANSWER_OFF)


def give_up(failure: ProviderFailure, question_pk: int) -> None:
    if question := _answering(question_pk):
        sending_once.give_up(_send_of(question), failure)


def _answering(question_pk: int) -> Question | None:
    questions = Question.objects.filter(pk=question_pk, status=ANSWERING)
    return questions.select_related("account").first()


def _send_of(question: Question) -> sending_once.Send:
    hold = partial(outcomes.hold_if_still, question, ANSWERING, Draft.Reason.ANSWER_FAILED)
    return sending_once.Send(
        row=Question.objects.filter(pk=question.pk, status=ANSWERING),
        prepare=lambda: partial(_post, question),
        arrived=partial(_has_ended, question),
        look_again=partial(queue, question),
        refused=hold,
        unknown=partial(hold, draft_status=Draft.Status.UNKNOWN),
    )


def _post(question: Question) -> None:
    try:
        publish(question.account, question.external_id, question.answer)
    except AnswerBanned:
        outcomes.settle(question, RemoteQuestion(answer_banned=True))
    except NoLongerNeeded:
        Question.objects.filter(pk=question.pk).update(send_began_at=None)
        outcomes.settle(question, RemoteQuestion())
    else:
        outcomes.record_automatic_answer(question)


def _has_ended(question: Question) -> bool:
    remote = read_question(question.account, question.external_id)
    if not remote.is_open:
        outcomes.settle(question, remote)
    return not remote.is_open
