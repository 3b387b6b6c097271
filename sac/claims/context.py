"""What `Claim.context` holds. Values follow the conventions of `sac.snapshots`."""

from typing import TypedDict

from sac.snapshots import Sale


class OfferedAction(TypedDict):
    name: str
    mandatory: bool
    due_at: str


class Offer(TypedDict):
    percentage: int
    amount: str


class Detail(TypedDict):
    title: str
    description: str
    problem: str
    responsible: str  # seller, buyer or mediator
    due_at: str


class ClaimMessage(TypedDict):
    author: str  # buyer, seller or mediator
    text: str
    at: str
    attachments: list[str]  # file names
    moderated: bool


class Expectation(TypedDict):
    author: str
    resolution: str
    status: str


class Reputation(TypedDict):
    effect: str  # affected, not_affected or not_applies
    has_incentive: bool
    due_at: str


class Standing(TypedDict):
    """The claim resource itself, from the seller's side."""

    read_at: str
    closed: bool
    type: str
    stage: str
    reason_id: str
    order_id: str  # "" when the claim is about a shipment, a payment or a purchase
    buyer_id: str
    seller_role: str
    opened_at: str
    resolution: str
    offered: list[OfferedAction]


class ClaimContext(TypedDict):
    standing: Standing
    detail: Detail | None
    reason: str
    messages: list[ClaimMessage]  # oldest first
    expectations: list[Expectation]
    reputation: Reputation | None
    offers: list[Offer]
    sale: Sale | None
