from datetime import datetime

from django import template
from django_stubs_ext import StrOrPromise

from agents.models import Trace
from agents.prices.money import reais
from handoff.drafts import wording
from sac.meli import values
from sac.models import Draft
from sac.post_sale import explanations

register = template.Library()
register.filter("why_blocked", explanations.blocked)
register.filter("why_moderated", explanations.rejected)

TONES: dict[str, str] = {
    Draft.Reason.COMPLIANCE: "danger",
    Draft.Reason.ANSWER_FAILED: "danger",
    Draft.Reason.AUTO_ANSWER_OFF: "success",
    Draft.Reason.BACKLOG: "neutral",
    Draft.Reason.POST_SALE: "info",
}


@register.filter
def doubt(draft: Draft) -> str:
    """What the guards doubted, such as a price with no source."""
    if draft.reason != Draft.Reason.LOW_CONFIDENCE or not draft.turn:
        return ""
    return Trace.objects.filter(turn=draft.turn).values_list("detail", flat=True).first() or ""


@register.filter
def reason_tone(reason: str) -> str:
    return TONES.get(reason, "warning")


@register.filter
def spelled_out(code: str) -> StrOrPromise:
    return wording.CODES.get(code, code)


@register.filter
def price(amount: str) -> str:
    return reais(amount) if amount else "—"


@register.filter
def moment(iso: str) -> datetime | None:
    return values.moment(iso)


@register.filter
def pairs(mapping: dict[str, str]) -> list[tuple[str, str]]:
    """In a template, `.items` would find an attribute that a seller named "items"."""
    return list(mapping.items()) if mapping else []
