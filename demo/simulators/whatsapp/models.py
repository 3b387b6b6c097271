import hashlib
import secrets
from typing import ClassVar

from django.db import models
from django.utils import timezone

MAX_TEXT = 4096
IMAGE_TYPES = ("image/jpeg", "image/png")


def new_message_id() -> str:
    return f"wamid.{secrets.token_urlsafe(24)}"


def new_media_id() -> str:
    return str(9 * 10**15 + secrets.randbelow(10**15))


class Phone(models.Model):
    wa_id = models.CharField(max_length=15, primary_key=True)
    name = models.CharField(max_length=100)
    typing_until = models.DateTimeField(null=True, blank=True)  # the business's indicator

    objects: ClassVar[models.Manager["Phone"]] = models.Manager()

    class Meta:
        ordering = ["wa_id"]

    def __str__(self) -> str:
        return self.name

    @property
    def chat(self) -> models.QuerySet["Bubble"]:
        return Bubble.objects.filter(phone=self)

    @property
    def sees_typing(self) -> bool:
        return self.typing_until is not None and self.typing_until > timezone.now()


class Media(models.Model):
    """A file on Meta's servers."""

    id = models.CharField(max_length=16, primary_key=True, default=new_media_id)
    mime_type = models.CharField(max_length=128)
    content = models.BinaryField()

    objects: ClassVar[models.Manager["Media"]] = models.Manager()

    def __str__(self) -> str:
        return self.id

    @property
    def description(self) -> dict[str, object]:
        digest = hashlib.sha256(self.content).hexdigest()
        return {"id": self.id, "mime_type": self.mime_type, "sha256": digest}


class Bubble(models.Model):
    """One message of a phone's chat with the business."""

    class Status(models.TextChoices):
        SENT = "sent"
        DELIVERED = "delivered"
        READ = "read"

    class Kind(models.TextChoices):
        TEXT = "text"
        IMAGE = "image"
        AUDIO = "audio"
        DOCUMENT = "document"
        TEMPLATE = "template"
        BUTTONS = "button"
        LIST = "list"
        PRESS = "press"

    phone = models.ForeignKey(Phone, models.CASCADE)
    wamid = models.CharField(max_length=64, unique=True, default=new_message_id)
    from_business = models.BooleanField(default=False)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.TEXT)
    text = models.TextField(blank=True)  # with a file, its caption
    media = models.ForeignKey(Media, models.PROTECT, null=True, blank=True)
    file_name = models.CharField(max_length=240, blank=True)
    options = models.JSONField(default=list, blank=True)  # id and title; of a press, the one
    list_label = models.CharField(max_length=20, blank=True)  # on the button that opens a list
    quoted = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    status = models.CharField(max_length=9, choices=Status, default=Status.SENT)
    callback_data = models.CharField(max_length=512, blank=True)
    at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[models.Manager["Bubble"]] = models.Manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.wamid
