import secrets
from typing import ClassVar

from django.db import models
from django.utils import timezone

MAX_TEXT = 4096


def new_message_id() -> str:
    return f"wamid.{secrets.token_urlsafe(24)}"


class Phone(models.Model):
    wa_id = models.CharField(max_length=15, primary_key=True)
    name = models.CharField(max_length=100)

    objects: ClassVar[models.Manager["Phone"]] = models.Manager()

    class Meta:
        ordering = ["wa_id"]

    def __str__(self) -> str:
        return self.name

    @property
    def chat(self) -> models.QuerySet["Bubble"]:
        return Bubble.objects.filter(phone=self)


class Bubble(models.Model):
    """One message of a phone's chat with the business."""

    class Status(models.TextChoices):
        SENT = "sent"
        DELIVERED = "delivered"
        READ = "read"

    phone = models.ForeignKey(Phone, models.CASCADE)
    wamid = models.CharField(max_length=64, unique=True, default=new_message_id)
    from_business = models.BooleanField(default=False)
    text = models.TextField()
    status = models.CharField(max_length=9, choices=Status, default=Status.SENT)
    callback_data = models.CharField(max_length=512, blank=True)
    at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[models.Manager["Bubble"]] = models.Manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.wamid
