from django.conf import settings
from django.db import models
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from conversations import readable
from conversations.models.contacts import Contact
from conversations.models.numbers import Number
from conversations.models.sessions import Session

PREVIEW_LENGTH = 120


class Message(models.Model):
    class Author(models.TextChoices):
        CUSTOMER = "customer", _("Customer")
        BOT = "bot", _("Bot")
        OPERATOR = "operator", _("Operator")

    class Kind(models.TextChoices):
        TEXT = "text", _("Text")
        AUDIO = "audio", _("Audio")
        IMAGE = "image", _("Image")
        VIDEO = "video", _("Video")
        DOCUMENT = "document", _("Document")
        STICKER = "sticker", _("Sticker")
        LOCATION = "location", _("Location")
        CONTACTS = "contacts", _("Contact card")
        REACTION = "reaction", _("Reaction")
        BUTTON = "button", _("Button")
        ORDER = "order", _("Order")
        TEMPLATE = "template", _("Template")
        SYSTEM = "system", _("Notice")
        UNSUPPORTED = "unsupported", _("Unsupported message")

    class Status(models.TextChoices):
        RECEIVED = "received", _("Received")
        QUEUED = "queued", _("Queued")
        SENDING = "sending", _("Sending")
        SENT = "sent", _("Sent")
        DELIVERED = "delivered", _("Delivered")
        READ = "read", _("Read")
        UNKNOWN = "unknown", _("Delivery unknown")
        FAILED = "failed", _("Not delivered")
        CANCELLED = "cancelled", _("Cancelled")

    class Handler(models.TextChoices):
        """What dealt with an inbound message: a reply, a person, or a rule that ignores it."""

        PENDING = "pending", _("Waiting for the bot")
        BOT = "bot", _("Answered by the bot")
        PERSON = "person", _("Passed to a person")
        THANKS = "thanks", _("Thanks after closing")
        NO_REPLY_DUE = "no_reply_due", _("Needs no reply")
        OPT_OUT = "opt_out", _("Asked for no more messages")
        RATING = "rating", _("Stored as a rating")

    class Purpose(models.TextChoices):
        """Why we send a message that is no ordinary reply."""

        OUTREACH = "outreach", _("Started by the company")
        MARKETING = "marketing", _("Marketing")
        WAITING = "waiting", _("Place in the queue")
        NUDGE = "nudge", _("Reminder to a silent lead")
        RATING = "rating", _("Request for a rating")
        OPT_OUT = "opt_out", _("Confirmation of an opt-out")

    # Fixed texts that answer nothing, and that nobody misses if they do not arrive.
    COURTESIES = (Purpose.WAITING, Purpose.NUDGE, Purpose.RATING, Purpose.OPT_OUT)

    WITHOUT_FILE = (Kind.TEXT, Kind.TEMPLATE)  # of the kinds that we send

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="messages")
    session = models.ForeignKey(
        Session, models.CASCADE, null=True, blank=True, related_name="messages", db_index=False
    )
    number = models.ForeignKey(Number, models.PROTECT, db_index=False)
    author = models.CharField(_("author"), max_length=8, choices=Author)
    operator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, db_index=False
    )
    kind = models.CharField(_("kind"), max_length=16, choices=Kind, default=Kind.TEXT)
    text = models.TextField(_("text"), blank=True)
    details = models.JSONField(default=dict, blank=True)
    provider_id = models.CharField(max_length=255, blank=True)
    refers_to = models.CharField(max_length=255, blank=True)  # what it quotes or reacts to
    edited_at = models.DateTimeField(null=True, blank=True)
    deleted_at = models.DateTimeField(null=True, blank=True)
    status = models.CharField(_("status"), max_length=10, choices=Status)
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    handled_by = models.CharField(_("handled by"), max_length=16, choices=Handler, blank=True)
    turn = models.UUIDField(null=True, blank=True)  # the turn that answered it, or that wrote it
    code = models.SmallIntegerField(null=True, blank=True)  # the action code behind a bot's reply
    purpose = models.CharField(_("purpose"), max_length=16, choices=Purpose, blank=True)

    follows = models.ForeignKey(  # the previous part of a split reply
        "self", models.DO_NOTHING, null=True, blank=True, db_index=False, db_constraint=False
    )
    idempotency_key = models.CharField(max_length=200, blank=True)
    status_at = models.DateTimeField(default=timezone.now)
    error_code = models.CharField(max_length=64, blank=True)
    error = models.TextField(_("error"), blank=True)
    # A failed or unknown send is escalated once: by a handoff, or by asking for attention.
    escalated = models.BooleanField(default=False)
    needs_attention = models.BooleanField(default=False)
    # As Meta's statuses tell. It bills a charged message only once that is delivered.
    price_category = models.CharField(max_length=40, blank=True)
    charged = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("message")
        verbose_name_plural = _("messages")
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["number", "provider_id"],
                condition=models.Q(provider_id__gt=""),
                name="message_once",
            ),
            models.UniqueConstraint(
                fields=["session", "idempotency_key"],
                condition=models.Q(idempotency_key__gt=""),
                name="reply_once",
            ),
        ]
        indexes = [
            models.Index(fields=["session", "id"]),
            models.Index(fields=["status", "status_at"]),
            models.Index(
                fields=["session"], condition=models.Q(needs_attention=True), name="message_problem"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_author_display()} #{self.pk}"

    @property
    def written_at(self) -> float:
        """In Unix seconds: the provider's time if it gave one, else ours."""
        return float(self.details.get("sent_at") or self.created_at.timestamp())

    @property
    def options(self) -> tuple[str, ...]:
        """What it offers to choose from. They are no part of its text."""
        return tuple(self.details.get("options", ()))

    @property
    def readable_text(self) -> str:
        """For the agents: Portuguese notes in brackets, then the text, as in "[imagem] caption"."""
        if self.deleted_at:
            return readable.DELETED
        return " ".join([*readable.context(self.details), self.content]).strip()

    @property
    def preview(self) -> str:
        """One short line, without the notes on where it came from."""
        if self.deleted_at:
            return readable.DELETED
        return " ".join((self.content or self.readable_text).split())[:PREVIEW_LENGTH]

    @property
    def content(self) -> str:
        """The text, after a note of its kind unless it is plain."""
        if self.kind in (self.Kind.TEXT, self.Kind.BUTTON):
            return self.text
        with translation.override(settings.LANGUAGE_CODE):
            label = self.get_kind_display().lower()
        return f"{readable.note(label, readable.contents(self.details))} {self.text}".strip()
