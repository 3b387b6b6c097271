from conversations.models.announcements import Announcement
from conversations.models.attachments import Attachment
from conversations.models.contacts import Contact, ContactId
from conversations.models.labels import Label
from conversations.models.messages import Message
from conversations.models.numbers import Number, WebhookItem
from conversations.models.sessions import OutOfPortfolioDemand, Session, Transition
from conversations.models.templates import Template

__all__ = [
    "Announcement",
    "Attachment",
    "Contact",
    "ContactId",
    "Label",
    "Message",
    "Number",
    "OutOfPortfolioDemand",
    "Session",
    "Template",
    "Transition",
    "WebhookItem",
]
