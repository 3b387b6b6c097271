"""Mercado Livre's codes for post-sale messages, in plain words. Unknown ones are quoted."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

# By the start of the code, which covers variants such as `mediation_fbm`.
_BLOCKS = {
    "time": gettext_lazy("30 days have passed since the last message"),
    "buyer": gettext_lazy("the buyer blocked it"),
    "mediation": gettext_lazy("a mediation is under way, so answer in the claim"),
    "fulfillment": gettext_lazy("a Full order takes no messages until it is delivered"),
    "payment": gettext_lazy("the payment has not been confirmed"),
    "refund": gettext_lazy("the order was refunded"),
    "cancelled_order": gettext_lazy("the order was cancelled"),
    "conversation_expired": gettext_lazy("the sale is too old"),
    "conversation_": gettext_lazy("the buyer has to write first"),
    "claim_change": gettext_lazy("the sale has a product exchange"),
    "return_to_buyer": gettext_lazy("the sale has a return"),
    "deactivated_account": gettext_lazy("an account was deactivated"),
    "restrictions": gettext_lazy("an account is restricted"),
    "message_pending_review": gettext_lazy("an earlier message is still being reviewed"),
    "ai_assistant": gettext_lazy("Mercado Livre's own assistant took the contact"),
}
_REJECTIONS = {
    "out_of_place_language": gettext_lazy("inappropriate language"),
    "social_network_link": gettext_lazy("a link to a social network"),
    "link_short_url": gettext_lazy("a shortened link"),
    "automatic_message": gettext_lazy("it looks like an automatic message"),
    "personal_data": gettext_lazy("it holds personal data"),
    "link_mercadopago": gettext_lazy("a payment link"),
    "ml_links_paypal": gettext_lazy("a payment link"),
    "evasion_claim_seller": gettext_lazy("it discourages a claim"),
    "rejected": gettext_lazy("no reason was given"),
}


def blocked(substatus: str) -> str:
    if not substatus:
        return ""
    code = substatus.removeprefix("blocked_by_")
    why = next((words for start, words in _BLOCKS.items() if code.startswith(start)), substatus)
    return _("Mercado Livre has blocked this conversation: %(why)s.") % {"why": why}


def rejected(reason: str) -> str:
    detail = _("Mercado Livre's moderation kept the message from the buyer: %(why)s.")
    return detail % {"why": _REJECTIONS.get(reason, reason)}
