"""What people teach the bot, and what buyers keep asking."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core import audit
from core.errors import Invalid
from core.models import User
from core.text import fold
from sac.compliance import violations
from sac.models import Account, Draft, KeptAnswer, Question
from sac.questions.briefing import Kept, terms
from sac.questions.decision import MAX_ANSWER

LISTING, STORE = "listing", "store"
MAX_RELEVANT = 12


@dataclass(frozen=True)
class Pattern:
    label: str
    count: int
    example: str  # the latest question


@dataclass(frozen=True)
class ListingPatterns:
    item_id: str
    title: str
    patterns: list[Pattern]  # most asked first

    @property
    def count(self) -> int:
        return sum(pattern.count for pattern in self.patterns)


def check_answer(answer: str) -> None:
    """A kept answer is reused with nobody watching, so no override applies to it."""
    if len(answer) > MAX_ANSWER:
        detail = _("The text has %(length)d characters, and Mercado Livre accepts %(limit)d.")
        raise Invalid("too_long", detail % {"length": len(answer), "limit": MAX_ANSWER})
    if spans := violations(answer):
        found = "; ".join(f"{span.rule.label}: {answer[span.start : span.end]}" for span in spans)
        detail = _("An answer that breaks Mercado Livre's rules cannot be kept (%(found)s).")
        raise Invalid("compliance_block", detail % {"found": found})


def check_keepable(draft: Draft, scope: str) -> Question:
    """Returns the question that the draft answers."""
    question = Question.objects.filter(account=draft.account, external_id=draft.external_id).first()
    is_answer = draft.kind == Draft.Kind.QUESTION and scope in (LISTING, STORE)
    if not (is_answer and question and question.item_id and question.text):
        detail = _("Only the answer to a question can be kept, for its listing or for the store.")
        raise Invalid("cannot_keep", detail)
    check_answer(draft.text)
    return question


@transaction.atomic
def keep_answer(draft: Draft, *, user: User, scope: str) -> KeptAnswer:
    """It replaces an earlier answer to the same question in the same scope."""
    question = check_keepable(draft, scope)
    item_id = question.item_id if scope == LISTING else ""
    in_scope = KeptAnswer.objects.filter(account=draft.account, item_id=item_id)
    same = (kept for kept in in_scope if terms(kept.question) == terms(question.text))
    kept = next(same, KeptAnswer(account=draft.account, item_id=item_id))
    kept.question, kept.answer, kept.kept_by = question.text, draft.text, user
    kept.save()
    audit.record("SAC_ANSWER_KEPT", actor=user, external_id=draft.external_id, scope=scope)
    return kept


def forget_answer(draft: Draft) -> None:
    """Mercado Livre banned it, and would ban every repetition."""
    KeptAnswer.objects.filter(account=draft.account_id, answer=draft.text).delete()


def relevant_answers(account: Account, item_id: str, text: str) -> list[Kept]:
    """The same question first, then by shared words; in a tie, the listing's and the newer."""
    asked = terms(text)

    def relevance(kept: Kept) -> tuple[bool, float, bool]:
        theirs = terms(kept.question)
        shared = len(set(asked) & set(theirs)) / max(len({*asked, *theirs}), 1)
        return theirs == asked, shared, kept.for_listing

    rows = KeptAnswer.objects.filter(account=account, item_id__in=[item_id, ""]).order_by("-id")
    candidates = [Kept(row.question, row.answer, bool(row.item_id)) for row in rows]
    return sorted(candidates, key=relevance, reverse=True)[:MAX_RELEVANT]


def recurring_patterns(
    account: Account | None = None, days: int = 90, among: QuerySet[Question] | None = None
) -> list[ListingPatterns]:
    """Subjects asked more than once about a listing, the most asked listing first."""
    questions = Question.objects.all() if among is None else among
    questions = questions.filter(asked_at__gte=timezone.now() - timedelta(days=days))
    if account:
        questions = questions.filter(account=account)
    rows = questions.exclude(pattern="").order_by("asked_at", "id")
    titles: dict[str, str] = {}
    groups: defaultdict[str, dict[str, Pattern]] = defaultdict(dict)
    for item_id, title, label, text in rows.values_list("item_id", "item_title", "pattern", "text"):
        titles[item_id] = title or titles.get(item_id, item_id)
        seen = groups[item_id].get(fold(label), Pattern(label, 0, ""))
        groups[item_id][fold(label)] = Pattern(seen.label, seen.count + 1, text)
    listings = []
    for item_id, group in groups.items():
        if recurring := [pattern for pattern in group.values() if pattern.count > 1]:
            recurring.sort(key=lambda pattern: -pattern.count)
            listings.append(ListingPatterns(item_id, titles[item_id], recurring))
    return sorted(listings, key=lambda listing: -listing.count)
