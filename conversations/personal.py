from conversations.models import (
    Announcement,
    Attachment,
    Contact,
    ContactId,
    Message,
    OutOfPortfolioDemand,
    Session,
    Transition,
    WebhookItem,
)
from core.personal import Part, declare

declare(
    Part("contact", Contact, contact="pk", job_keys=("contact_id",)),
    Part("ids", ContactId, contact="contact"),
    Part("conversations", Session, contact="contact", job_keys=("session_id", "event__subject")),
    Part("messages", Message, contact="contact", session="session", job_keys=("message_id",)),
    Part("announcements", Announcement, message="message"),
    Part("attachments", Attachment, message="message"),
    Part("labels", Session.labels.through, session="session", also_export=("label__name",)),
    Part(
        "contact_labels",
        Contact.labels.through,
        contact="contact",
        also_export=("label__name",),
        one_per=("label",),
    ),
    Part("transitions", Transition, session="session"),
    Part("out_of_portfolio", OutOfPortfolioDemand, session="session"),
    Part("webhook_items", WebhookItem, contact="contact"),
)
