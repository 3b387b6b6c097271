"""What a draft's page shows, in the inbox and in the admin alike."""

from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.utils import timezone

from core.models import Role, User
from handoff.drafts import wording
from handoff.drafts.highlight import highlighted
from sac.drafts import checks, holding
from sac.models import Draft, Question, Thread
from sac.post_sale import waiting

EXCERPTS = 5
MAY_STILL_LAND = timedelta(days=1)


def surroundings() -> dict[str, Any]:
    return {
        "section": "drafts",
        "guided": not settings.MODEL,
        "now": timezone.now(),
    }


def opened(draft: Draft, user: User, typed: str | None = None) -> dict[str, Any]:
    """`typed` is a text that was refused, and so may not be the stored one."""
    text = _own_text(draft, user) if typed is None else typed
    seen = "" if draft.edited and text != draft.suggestion else _digest(draft.suggestion)
    return {"text": text, "seen": seen} | standing(draft, user, seen) | checked(draft, user, text)


def standing(draft: Draft, user: User, seen: str) -> dict[str, Any]:
    """What can change under the editor. `seen` names the suggestion that the page began with."""
    spans = [span for found in checks.problems(draft, draft.suggestion) for span in found.spans]
    digest = _digest(draft.suggestion)
    return {
        "draft": draft,
        "is_question": draft.kind == Draft.Kind.QUESTION,
        "buyer_id": _buyer_id(draft),
        "versions": _other_versions(draft, user),
        "in_doubt": _in_doubt(draft),
        "deadline": (
            waiting.agents_deadline(timezone.localtime(draft.asked_at))
            if draft.context.get("via_agent")
            else None
        ),
        "advice": wording.advice(draft),
        "offending": highlighted(draft.suggestion, spans) if spans else "",
        "offer": digest if draft.suggestion and digest != seen else "",
    }


def checked(draft: Draft, user: User, text: str) -> dict[str, Any]:
    # An empty box is not a mistake until someone tries to send it.
    problems = checks.problems(draft, text) if text.strip() else []
    overridable = bool(problems) and all(problem.overridable for problem in problems)
    return {
        "length": checks.length(draft, text),
        "problems": [
            (problem.detail, [text[start:end] for start, end in problem.spans[:EXCERPTS]])
            for problem in problems
        ],
        "overridable": overridable,
        "may_override": overridable and user.has_role(Role.SUPERVISOR),
    }


def _own_text(draft: Draft, user: User) -> str:
    is_open = draft.status == Draft.Status.PENDING
    return str(draft.versions.get(str(user.pk), draft.text)) if is_open else draft.text


def _other_versions(draft: Draft, user: User) -> list[tuple[User, str]]:
    """What people typed, other than what this person typed or, once it has left, what was sent."""
    is_open = draft.status == Draft.Status.PENDING
    shown = draft.versions.get(str(user.pk), "") if is_open else draft.text
    others = {
        author_id: text
        for author_id, text in draft.versions.items()
        if text and checks.as_sent(draft, text) != checks.as_sent(draft, shown)
    }
    authors = User.objects.filter(pk__in=others).order_by("pk")
    return [(author, others[str(author.pk)]) for author in authors]


def _in_doubt(draft: Draft) -> list[str]:
    """Earlier replies to this buyer that nobody has seen arrive, and that still may."""
    recently = timezone.now() - MAY_STILL_LAND
    drafts = holding.drafts_of(draft.account, draft.kind, draft.external_id)
    return [
        text
        for other in drafts.exclude(status=Draft.Status.SENT).defer("context")
        if other.has_left or other.updated_at > recently
        for text in other.possible_texts
    ]


def _buyer_id(draft: Draft) -> str:
    if draft.kind == Draft.Kind.QUESTION:
        question = Question.objects.filter(external_id=draft.external_id)
        return question.values_list("buyer_id", flat=True).first() or ""
    thread = Thread.objects.filter(account=draft.account_id, pack_id=draft.external_id)
    return thread.values_list("buyer_id", flat=True).first() or ""


def _digest(suggestion: str) -> str:
    return sha256(suggestion.encode()).hexdigest()[:16]
