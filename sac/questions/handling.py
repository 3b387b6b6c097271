"""From a question's id to an automatic answer or a draft."""

import uuid

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import ProviderFailure, TemporaryFailure
from core.work import leases
from sac import knowledge, learning
from sac.drafts import holding
from sac.meli import listings
from sac.models import Account, Draft, Question
from sac.questions import automatic, outcomes, proposing
from sac.questions.briefing import QuestionBriefing
from sac.questions.decision import Decision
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


@transaction.atomic
def show_unprepared(failure: ProviderFailure, account_id: int, question_id: str) -> None:
    """Put it in front of a person with what is known. It stays new, so it is still read."""
    if not (account := Account.objects.filter(pk=account_id).first()):
        return
    stored = Question.objects.select_for_update().filter(external_id=question_id).first()
    question = stored or Question(account=account, external_id=question_id)
    holding.lock(account_id)
    drafts = outcomes.drafts_of(question) if stored else outcomes.every_draft_of(question)
    if question.status != NEW or drafts.exclude(outcomes.PLACEHOLDER).exists():
        return
    error = _("The question could not be prepared: %(cause)s")
    holding.hold(
        account,
        Draft.Kind.QUESTION,
        question_id,
        reason=Draft.Reason.NOT_PREPARED,
        suggestion="",
        title=question.item_id,
        buyer_text=question.text,
        asked_at=question.asked_at,
        context={"listing": None, "earlier_questions": []},
        error=error % {"cause": failure.detail or failure.code},
        notify=not outcomes.is_backlog(question),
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
    new = Question.objects.filter(status=NEW)
    with leases.alone(new, question.pk, counter="attempts") as token:
        if not token:
            # The holder may be a worker that died, so this job stays until the question moves on.
            raise TemporaryFailure("busy", _("Another worker is answering this question."))
        mine = Question.objects.filter(pk=question.pk, lease_token=token)
        try:
            if mine.filter(attempts__gt=MAX_ATTEMPTS).exists():
                error = _("Preparing an answer failed several times. See the log.")
                outcomes.hold_if_still(question, NEW, Draft.Reason.NOT_PREPARED, error)
            else:
                _prepare(question, remote, token)
        except ProviderFailure:
            mine.update(attempts=F("attempts") - 1)  # an outage is not a crash
            raise


def _prepare(question: Question, remote: RemoteQuestion, token: uuid.UUID) -> None:
    account = question.account
    briefing = QuestionBriefing(
        text=question.text,
        listing=listings.read_listing(account, question.item_id),
        earlier_questions=read_earlier_questions(account, remote),
        policies=account.policies,
        kept=learning.relevant_answers(account, question.item_id, question.text),
        passages=knowledge.passages_for(question.text),
        is_suspect=remote.is_suspect,
    )
    if draft := _in_a_persons_hands(question):
        # A person already has it, and now gets what could not be read before.
        _commit(question, token, briefing, Decision(draft.suggestion, reason=draft.reason), None)
        return
    turn = uuid.uuid4()
    _commit(question, token, briefing, proposing.propose(question, briefing, turn), turn)


def _in_a_persons_hands(question: Question) -> Draft | None:
    return outcomes.drafts_of(question).exclude(outcomes.PLACEHOLDER).first()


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
    elif draft := _in_a_persons_hands(question):  # taken up while the model wrote
        outcomes.hold(question, draft.reason)
    else:
        holding.lapse(question.account, Draft.Kind.QUESTION, question.external_id)
        question.status = Question.Status.ANSWERING
        question.save()
        automatic.queue(question)
