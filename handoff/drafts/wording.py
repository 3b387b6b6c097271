"""Our reasons and Mercado Livre's codes in words. A code that is not known is shown as it is."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from agents.models import Trace
from sac.models import Draft
from sac.questions import reviewing

Words = dict[str, StrOrPromise]

ADVICE: Words = {
    Draft.Reason.PARSE_FAILED: _("The model's reply could not be read. Write the answer yourself."),
    Draft.Reason.COMPLIANCE: _("Sending it as it was written could cost the store its reputation."),
    Draft.Reason.LOW_CONFIDENCE: _("Check the answer against the listing before sending it."),
    Draft.Reason.ANSWER_FAILED: _("The answer passed every check, but was not published."),
    Draft.Reason.UNAVAILABLE: _("There is no suggestion. Write the answer yourself."),
    Draft.Reason.NOT_PREPARED: _("There is no suggestion. Write the answer yourself."),
    Draft.Reason.AUTO_ANSWER_OFF: _("With automatic answers on, this one would have been sent."),
    Draft.Reason.BACKLOG: _("Older questions are never answered automatically."),
    Draft.Reason.POST_SALE: _("Check the message against the order before sending it."),
}
CODES: Words = {
    "active": _("On sale"),
    "paused": _("Paused"),
    "closed": _("Ended"),
    "under_review": _("Under review"),
    "new": _("Brand new"),
    "used": _("Used"),
    "paid": _("Paid"),
    "payment_required": _("Awaiting payment"),
    "payment_in_process": _("Awaiting payment"),
    "cancelled": _("Cancelled"),
    "pending": _("Pending"),
    "handling": _("Being prepared"),
    "ready_to_ship": _("Ready to ship"),
    "shipped": _("On its way"),
    "out_for_delivery": _("Out for delivery"),
    "delivered": _("Delivered to the buyer"),
    "not_delivered": _("Not delivered"),
    "buyer": _("Buyer"),
    "seller": _("Store"),
    "mediator": "Mercado Livre",
}


def advice(draft: Draft) -> StrOrPromise:
    """The second reader holds an answer under the usual reasons, but for causes of its own."""
    reviews = Trace.objects.filter(task=reviewing.TASK, verdict=draft.reason)
    if not (draft.turn and (review := reviews.filter(turn=draft.turn).first())):
        return ADVICE.get(draft.reason, "")
    if draft.reason == Draft.Reason.COMPLIANCE:
        return _("The second reader held it. %(reason)s") % {"reason": review.detail}
    return _("The second reader gave no verdict, so read the answer before sending it.")
