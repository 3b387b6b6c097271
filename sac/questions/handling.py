"""From a question's id to an automatic answer or a draft."""

import uuid

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.traces import trace_of
from core import leases, outbox
from core.errors import ProviderFailure, TemporaryFailure
from core.models import Company
from sac import learning
from sac.drafts import holding
from sac.meli import api, listings
from sac.models import Account, Draft, Question
from sac.questions import automatic, engine, outcomes
from sac.questions.briefing import QuestionBriefing
from sac.questions.decision import Decision, decide
from sac.questions.remote import RemoteQuestion, read_earlier_questions, read_question

MAX_ATTEMPTS = 3
NEW = Question.Status.NEW


def handle(account_id: int, question_id: str) -> None:
    if not (account := Account.objects.filter(pk=account_id, active=True).first()):
        return
    row = Question.objects.filter(account=account, external_id=question_id)
    was_closed = row.filter(status=Question.Status.CLOSED).exists()
    remote = read_question(account, question_id)
    if not remote.is_open:
        if question := row.first():
            outcomes.settle(question, remote)
        else:
            holding.lapse(account, Draft.Kind.QUESTION, question_id)
        return
    if was_closed:  # and open again, as after a review by Mercado Livre
        row.filter(status=Question.Status.CLOSED).update(status=NEW, attempts=0)
    question = _store(account, question_id, remote)
    if question.status == NEW:
        _work_under_lease(question, remote)


def give_up(failure: ProviderFailure, account_id: int, question_id: str) -> None:
    """Even a question that could never be read is put in front of a person."""
    if not (account := Account.objects.filter(pk=account_id).first()):
        return
    error = _("The question could not be prepared: %(cause)s") % {
        "cause": failure.detail or failure.code
    }
    if question := Question.objects.filter(external_id=question_id).first():
        outcomes.hold_if_still(question, NEW, Draft.Reason.UNAVAILABLE, error)
    elif not outcomes.drafts_of(Question(account=account, external_id=question_id)).exists():
        holding.hold(
            account,
            Draft.Kind.QUESTION,
            question_id,
            reason=Draft.Reason.ANSWER_FAILED,
            suggestion="",
            title="",
            buyer_text="",
            asked_at=timezone.now(),
            context={"listing": None, "earlier_questions": []},
            error=error,
        )


def _store(account: Account, question_id: str, remote: RemoteQuestion) -> Question:
    fields = {
        "account": account,
        "item_id": remote.item_id,
        "buyer_id": remote.buyer_id,
        "text": remote.text,
        "asked_at": remote.asked_at or timezone.now(),
    }
    return Question.objects.get_or_create(external_id=question_id, defaults=fields)[0]


def _work_under_lease(question: Question, remote: RemoteQuestion) -> None:
    row = Question.objects.filter(pk=question.pk)
    if not (token := leases.claim(row.filter(status=NEW), timezone.now(), counter="attempts")):
        # The holder may be a worker that died, so this job stays until the question moves on.
        raise TemporaryFailure("busy", _("Another worker is answering this question."))
    mine = row.filter(lease_token=token)
    try:
        with leases.holding(Question, question.pk, token):
            if mine.filter(attempts__gt=MAX_ATTEMPTS).exists():
                error = _("Preparing an answer failed several times. See the log.")
                outcomes.hold_if_still(question, NEW, Draft.Reason.UNAVAILABLE, error)
            else:
                _prepare(question, remote, token)
    except TemporaryFailure:
        mine.update(attempts=F("attempts") - 1)  # an outage is not a crash
        raise
    finally:
        mine.update(**leases.RELEASED)


def _prepare(question: Question, remote: RemoteQuestion, token: uuid.UUID) -> None:
    account = question.account
    briefing = QuestionBriefing(
        text=question.text,
        listing=listings.read_listing(account, question.item_id),
        earlier_questions=read_earlier_questions(account, remote),
        policies=account.policies,
        kept=learning.relevant_answers(account, question.item_id, question.text),
        is_suspect=remote.is_suspect,
    )
    if draft := outcomes.drafts_of(question).first():
        # A person already has it, and now gets what could not be read before.
        _commit(question, token, briefing, Decision(draft.suggestion, reason=draft.reason), None)
        return
    completion = engine.propose(briefing, Company.current())
    if completion.failure:
        decision = Decision(reason=Draft.Reason.UNAVAILABLE, detail=completion.detail)
    else:
        decision = decide(completion.output, briefing, auto_answer=account.auto_answer)
    if not decision.reason and outcomes.is_backlog(question):
        decision = Decision(decision.answer, decision.pattern, Draft.Reason.BACKLOG)
    turn, subject = uuid.uuid4(), f"question:{question.external_id}"
    verdict, detail = decision.reason or "accepted", decision.detail or completion.detail
    trace_of(completion, turn, subject, verdict=verdict, detail=detail).save()
    _commit(question, token, briefing, decision, turn)


@transaction.atomic
def _commit(
    question: Question,
    token: uuid.UUID,
    briefing: QuestionBriefing,
    decision: Decision,
    turn: uuid.UUID | None,
) -> None:
    question = outcomes.locked(question)
    if question.status != NEW or question.lease_token != token:
        return  # it was closed, or taken by another worker, while the model wrote
    listing = briefing.listing
    question.item_title = listing["title"] if listing else ""
    question.context = {"listing": listing, "earlier_questions": briefing.earlier_questions}
    question.answer, question.pattern, question.turn = decision.answer, decision.pattern, turn
    if decision.reason:
        outcomes.hold(question, decision.reason)
    else:
        question.status = Question.Status.ANSWERING
        question.save()
        outbox.enqueue(automatic.JOB, provider=api.PROVIDER, question_pk=question.pk)
