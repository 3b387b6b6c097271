"""What a draft's page shows, in the inbox and in the admin alike."""

from hashlib import sha256
from typing import Any

from django.conf import settings
from django.utils import timezone

from core.models import Role, User
from handoff.drafts import wording
from handoff.drafts.highlight import highlighted
from sac.drafts import checks
from sac.models import Account, Draft

EXCERPTS = 5


def surroundings() -> dict[str, Any]:
    return {
        "section": "drafts",
        "guided": not settings.MODEL,
        "now": timezone.now(),
        "disconnected": Account.objects.filter(active=True, needs_reconnect=True),
    }


def opened(draft: Draft, user: User, typed: str | None = None) -> dict[str, Any]:
    """`typed` is a text that was refused, and so may not be the stored one."""
    text = draft.text if typed is None else typed
    seen = "" if draft.edited and text != draft.suggestion else _digest(draft.suggestion)
    return {"text": text, "seen": seen} | standing(draft, seen) | checked(draft, user, text)


def standing(draft: Draft, seen: str) -> dict[str, Any]:
    """What can change under the editor. `seen` names the suggestion that the page began with."""
    spans = [span for found in checks.problems(draft, draft.suggestion) for span in found.spans]
    digest = _digest(draft.suggestion)
    return {
        "draft": draft,
        "is_question": draft.kind == Draft.Kind.QUESTION,
        # With no model set, nothing went wrong.
        "without_model": not settings.MODEL and draft.reason == Draft.Reason.UNAVAILABLE,
        "advice": wording.ADVICE.get(draft.reason, ""),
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


def _digest(suggestion: str) -> str:
    return sha256(suggestion.encode()).hexdigest()[:16]
