from django.db import models
from django.utils.translation import gettext_lazy as _

from conversations.models.messages import Message

# The only types that a browser is given to show. SVG is not among them: it can hold scripts.
INLINE_TYPES = {
    "image": ("jpeg", "png", "webp", "gif"),
    "audio": ("ogg", "opus", "mpeg", "mp4", "aac", "wav", "webm"),
    "video": ("mp4", "webm"),
}


class Attachment(models.Model):
    """A message's file. The message is saved first, and a job fetches the file."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Downloading")
        STORED = "stored", _("Stored")
        FAILED = "failed", _("Could not be downloaded")

    class Transcript(models.TextChoices):
        """The transcript itself is the message's text."""

        PENDING = "pending", _("Transcribing")
        DONE = "done", _("Transcribed")
        UNAVAILABLE = "unavailable", _("No transcript")

    message = models.OneToOneField(Message, models.CASCADE, related_name="attachment")
    source = models.JSONField(default=dict, blank=True)  # what the adapter needs to fetch it
    file = models.FileField(upload_to="attachments/%Y/%m", blank=True)
    name = models.CharField(_("file name"), max_length=255, blank=True)
    mime_type = models.CharField(max_length=128, blank=True)
    size = models.PositiveBigIntegerField(default=0)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.PENDING)
    transcript = models.CharField(max_length=12, choices=Transcript, blank=True)
    error = models.TextField(_("error"), blank=True)

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def needs_copy(self) -> bool:
        """Audio that some browser cannot play as it came."""
        playable = ("audio/mpeg", "audio/mp4", "audio/wav")
        return self.message.kind == Message.Kind.AUDIO and self.mime_type not in playable

    @property
    def player(self) -> str:
        """What can show it in a page: image, audio or video. Empty if it is only a download."""
        family, _slash, subtype = self.mime_type.partition("/")
        return family if subtype in INLINE_TYPES.get(family, ()) else ""
