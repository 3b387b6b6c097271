from conversations.models.contacts import Contact, ContactId
from conversations.models.messages import Message
from conversations.models.numbers import Number, WebhookItem
from conversations.models.sessions import OutOfPortfolioDemand, Session, Transition

__all__ = [
    "Contact",
    "ContactId",
    "Message",
    "Number",
    "OutOfPortfolioDemand",
    "Session",
    "Transition",
    "WebhookItem",
]
