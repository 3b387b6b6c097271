"""How a question ends: answered automatically, held for a person, or closed elsewhere."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core import audit
from sac import learning
from sac.drafts import holding, outcomes
from sac.models import Draft, Question
from sac.questions.answering import ANSWERED, BANNED, record_sent
from sac.questions.remote import RemoteQuestion
from sac.snapshots import QuestionContext

CLOCK_DIFFERENCE = timedelta(seconds=5)
# Stands in for a question that could not be prepared, and gives way once it can be.
PLACEHOLDER = Q(reason=Draft.Reason.NOT_PREPARED, status=Draft.Status.PENDING, edited=False)
# Whoever discarded it never saw the question.
_DISCARDED_BLIND = Q(reason=Draft.Reason.NOT_PREPARED, status=Draft.Status.DISCARDED, buyer_text="")


def every_draft_of(question: Question) -> QuerySet[Draft]:
    return holding.drafts_of(question.account, Draft.Kind.QUESTION, question.external_id)


def drafts_of(question: Question) -> QuerySet[Draft]:
    """Those that still count."""
    return every_draft_of(question).exclude(Q(status=Draft.Status.OBSOLETE) | _DISCARDED_BLIND)


def locked(question: Question) -> Question:
    """A fresh copy. Nobody else changes it or its drafts until the commit."""
    question = Question.objects.select_for_update().get(pk=question.pk)
    holding.lock(question.account_id)
    return question


def is_backlog(question: Question) -> bool:
    return question.asked_at < question.account.connected_at - CLOCK_DIFFERENCE


def hold(
    question: Question, reason: str, error: str = "", draft_status: str = Draft.Status.PENDING
) -> None:
    """Call it with the question locked. A draft that a person decided is not made again."""
    drafts = list(drafts_of(question))
    if all(draft.status == Draft.Status.PENDING for draft in drafts):
        backlog = is_backlog(question)
        no_context = QuestionContext(listing=None, earlier_questions=[])
        held = holding.hold(
            question.account,
            Draft.Kind.QUESTION,
            question.external_id,
            reason=Draft.Reason.BACKLOG if backlog else reason,
            suggestion=question.answer,
            title=question.item_title or question.item_id,
            buyer_text=question.text,
            asked_at=question.asked_at,
            context=question.context or (drafts[0].context if drafts else no_context),
            turn=question.turn,
            error=error,
            status=draft_status,
            notify=not backlog,
        )
        if reason == Draft.Reason.ANSWER_FAILED and not drafts:
            outcomes.announce_failure(held)
    question.status, question.context = Question.Status.HELD, {}
    question.save()


@transaction.atomic
def hold_if_still(
    question: Question,
    status: str,
    reason: str,
    error: str = "",
    draft_status: str = Draft.Status.PENDING,
) -> None:
    question = locked(question)
    if question.status == status:
        hold(question, reason, error, draft_status)


@transaction.atomic
def record_automatic_answer(question: Question) -> None:
    """Both the answer's job and its notification may bring the news; it is recorded once."""
    question = locked(question)
    if question.answered_at:
        return
    question.status, question.context = Question.Status.ANSWERED, {}
    question.applied, question.answered_at = True, timezone.now()
    question.save()
    audit.record(ANSWERED, actor=None, external_id=question.external_id, applied=True)
    holding.lapse(question.account, Draft.Kind.QUESTION, question.external_id)


@transaction.atomic
def settle(question: Question, remote: RemoteQuestion) -> None:
    """Follow a question that is no longer open on Mercado Livre."""
    question = locked(question)
    for draft in every_draft_of(question).exclude(status=Draft.Status.SENT):
        if text := next(filter(remote.shows, draft.possible_texts), ""):
            record_sent(draft, text)
            holding.lapse(question.account, Draft.Kind.QUESTION, question.external_id)
            return
    by_a_person = drafts_of(question).exclude(
        status__in=[Draft.Status.PENDING, Draft.Status.DISCARDED]
    )
    sent_automatically = question.send_began_at is not None and not by_a_person.exists()
    if sent_automatically and remote.answer_banned:
        question.applied = False
        hold(question, Draft.Reason.ANSWER_FAILED, str(BANNED))
    elif sent_automatically and remote.shows(question.answer):
        record_automatic_answer(question)
    elif remote.answer_banned or question.status != Question.Status.ANSWERED:
        question.status, question.context, question.applied = Question.Status.CLOSED, {}, False
        question.save()
        for draft in by_a_person:
            _follow_closing(draft, remote)
        # A draft that tells of our banned answer stays until a person has seen it.
        if not drafts_of(question).filter(error=str(BANNED)).exists():
            holding.lapse(question.account, Draft.Kind.QUESTION, question.external_id)


def _follow_closing(draft: Draft, remote: RemoteQuestion) -> None:
    if draft.status == Draft.Status.UNKNOWN and remote.answer_banned:
        outcomes.failed(draft, str(BANNED))
    elif draft.status == Draft.Status.UNKNOWN:
        outcomes.obsolete(
            draft, _("It was answered or closed on Mercado Livre, so it was not sent.")
        )
    elif draft.status == Draft.Status.SENT and remote.answer_banned and not draft.error:
        outcomes.sent(draft, note=str(BANNED))
        learning.forget_answer(draft)
        outcomes.announce_failure(draft)
