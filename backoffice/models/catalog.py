import uuid

from django.db import models
from django.utils import timezone


class PreviewedFile(models.Model):
    """A spreadsheet between its preview and its confirmation: too large to travel in the page."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    content = models.BinaryField()
    uploaded_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.id)
