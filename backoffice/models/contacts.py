import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone


class ContactImport(models.Model):
    """A file of customers on its way through the browser. It is deleted after a day."""

    class Stage(models.TextChoices):
        READING = "reading"
        PREVIEW = "preview"
        WRITING = "writing"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    content = models.BinaryField()  # emptied once it has served
    language = models.CharField(max_length=16)  # of its report
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.READING)
    percent = models.PositiveSmallIntegerField(default=0)
    report = models.JSONField(default=dict)
    uploaded_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("contact_import:status", args=[self.pk])

    @property
    def is_working(self) -> bool:
        return self.stage in (self.Stage.READING, self.Stage.WRITING)
