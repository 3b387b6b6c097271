"""The claim actions that can be taken from here, and how each one shows afterwards. Pure."""

from dataclasses import dataclass

from sac.claims.context import ClaimContext, Standing

MESSAGE_BUYER = "send_message_to_complainant"
MESSAGE_MEDIATOR = "send_message_to_mediator"
REFUND = "refund"
PARTIAL_REFUND = "allow_partial_refund"
RETURN = "allow_return"
RETURN_LABEL = "allow_return_label"
RETURNS = (RETURN, RETURN_LABEL)  # one action, which a claim offers under either name
DISPUTE = "open_dispute"

RESOLUTIONS = (REFUND, PARTIAL_REFUND, *RETURNS)  # each gives money back


@dataclass(frozen=True)
class Endpoint:
    path: str
    receiver: str = ""  # of a message


ENDPOINTS = {
    MESSAGE_BUYER: Endpoint("actions/send-message", receiver="complainant"),
    MESSAGE_MEDIATOR: Endpoint("actions/send-message", receiver="mediator"),
    PARTIAL_REFUND: Endpoint("expected-resolutions/partial-refund"),
    RETURN: Endpoint("expected-resolutions/allow-return"),
    RETURN_LABEL: Endpoint("expected-resolutions/allow-return"),
    REFUND: Endpoint("expected-resolutions/refund"),
    DISPUTE: Endpoint("actions/open-dispute"),
}


def offered_names(standing: Standing) -> list[str]:
    return [action["name"] for action in standing["offered"]]


def names_of(action: str) -> tuple[str, ...]:
    return RETURNS if action in RETURNS else (action,)


def rivals_of(action: str) -> tuple[str, ...]:
    """The actions that, together with this one, would pay or tell the buyer twice."""
    return RESOLUTIONS if action in RESOLUTIONS else (action,)


def request_body(action: str, message: str, percentage: int | None) -> dict[str, object] | None:
    if receiver := ENDPOINTS[action].receiver:
        return {"receiver_role": receiver, "message": message}
    return {"percentage": percentage} if action == PARTIAL_REFUND else None


def offer_statuses(context: ClaimContext) -> list[str]:
    """Of the partial refunds that the claim shows: pending, accepted or rejected."""
    rows = context["expectations"]
    return [row["status"] for row in rows if row["resolution"] == "partial_refund"]


def refunded_in_part(context: ClaimContext) -> bool:
    said_so = context["standing"]["resolution"] == "partial_refunded"
    return said_so or "accepted" in offer_statuses(context)


def signs_of(action: str, message: str, context: ClaimContext) -> int:
    """How many times the claim shows that this action was taken."""
    standing = context["standing"]
    resolutions = [(row["resolution"], row["status"]) for row in context["expectations"]]
    if action == REFUND:
        refunded = standing["resolution"] == "payment_refunded" and not refunded_in_part(context)
        return int(refunded or ("refund", "accepted") in resolutions)
    if action == PARTIAL_REFUND:
        return len(offer_statuses(context))
    if action in RETURNS:
        return resolutions.count(("return_product", "accepted"))
    if action == DISPUTE:
        return int(standing["stage"] == "dispute")
    ours = [row["text"].split() for row in context["messages"] if row["author"] == "seller"]
    return ours.count(message.split())
