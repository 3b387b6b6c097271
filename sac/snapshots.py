"""What is kept of Mercado Livre's resources: what prompts read and what pages show.

Prices are decimal strings in reais, such as "199.90"; dates are ISO 8601; what is missing is "".
"""

from typing import NotRequired, TypedDict


class Variation(TypedDict):
    name: str
    price: str
    stock: str


class Listing(TypedDict):
    id: str
    title: str
    status: str
    price: str
    regular_price: str
    stock: str
    condition: str
    warranty: str
    shipping: str
    permalink: str
    description: str
    attributes: dict[str, str]
    variations: list[Variation]


class EarlierQuestion(TypedDict):
    text: str
    answer: str


class QuestionContext(TypedDict):
    listing: Listing | None
    earlier_questions: list[EarlierQuestion]


class OrderItem(TypedDict):
    title: str
    variation: str
    quantity: str
    unit_price: str


class Shipment(TypedDict):
    status: str
    substatus: str
    tracking_number: str
    estimated_delivery: str


class Sale(TypedDict):
    """One order, or the orders of a pack together."""

    order_ids: list[str]
    buyer_id: str
    status: str
    created_at: str
    total: str
    items: list[OrderItem]
    shipment: Shipment | None


class ThreadMessage(TypedDict):
    id: str
    author: str  # buyer, seller or mediator
    text: str
    at: str
    attachments: list[str]  # file names
    moderation: str  # why Mercado Livre held it back


class ThreadContext(TypedDict):
    sale: Sale | None
    messages: list[ThreadMessage]  # oldest first
    blocked: str  # Mercado Livre's substatus while the thread is blocked
    via_agent: NotRequired[bool]  # Mercado Livre's agent stands between the store and the buyer
