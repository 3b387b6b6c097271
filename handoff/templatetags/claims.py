from datetime import datetime, timedelta
from typing import NamedTuple

from django import template
from django.utils.translation import gettext as _

from agents.prices import money
from handoff.claims.wording import VOCABULARIES
from handoff.inbox.formats import duration
from sac.claims import catalog, outcomes
from sac.meli.values import moment
from sac.models import Account, Claim, ClaimAction

register = template.Library()
register.filter("moment", moment)

URGENT = timedelta(hours=24)
Status, Answer = ClaimAction.Status, ClaimAction.Answer
TONES: dict[str, str] = {
    Status.DONE: "success",
    Status.UNKNOWN: "warning",
    Status.FAILED: "danger",
    Answer.ACCEPTED: "success",
    Answer.DECLINED: "warning",
}


class Badge(NamedTuple):
    words: str
    tone: str


@register.simple_tag
def active_stores() -> list[Account]:
    return list(Account.objects.filter(active=True).prefetch_related("outages"))


@register.filter
def worded(name: str, vocabulary: str) -> str:
    """A name that we do not know is shown as Mercado Livre wrote it."""
    return str(VOCABULARIES[vocabulary].get(name, name))


@register.filter
def reais(amount: str) -> str:
    return money.reais(amount) if amount else ""


@register.filter
def time_left(due_at: datetime, now: datetime) -> str:
    words = _("Due in %(time)s") if due_at > now else _("%(time)s overdue")
    return words % {"time": duration(abs(due_at - now).total_seconds())}


@register.filter
def urgency(due_at: datetime, now: datetime) -> str:
    return "danger" if due_at <= now else "warning" if due_at - now < URGENT else "neutral"


@register.filter
def outcome(action: ClaimAction) -> Badge:
    """An offer that left has settled nothing until the buyer answers it."""
    if action.action != catalog.PARTIAL_REFUND or action.status != Status.DONE:
        return Badge(action.get_status_display(), TONES.get(action.status, "info"))
    if action.answer in (Answer.ACCEPTED, Answer.DECLINED):
        return Badge(action.get_answer_display(), TONES[action.answer])
    is_open = action.claim.status == Claim.Status.PENDING
    return Badge(str(Answer.AWAITED.label) if is_open else _("Offer sent"), "info")


@register.filter
def setback(claim: Claim) -> Badge | None:
    """What puts the claim back in a supervisor's hands."""
    taken = list(claim.actions.all())
    if any(action.status == Status.UNKNOWN for action in taken):
        return Badge(_("Outcome unknown"), "warning")
    if not taken or claim.status != Claim.Status.PENDING:
        return None
    if taken[-1].status == Status.FAILED and not outcomes.is_covered(taken[-1]):
        return Badge(_("Action not carried out"), "danger")
    return outcome(taken[-1]) if taken[-1].answer == Answer.DECLINED else None
