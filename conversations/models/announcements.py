from django.conf import settings
from django.db import models

from conversations.models.messages import Message
from conversations.models.numbers import Number


class Announcement(models.Model):
    """What a program asked to be sent, outside any session, and its place in the number's line."""

    message = models.OneToOneField(Message, models.CASCADE, related_name="announcement")
    number = models.ForeignKey(Number, models.PROTECT, db_index=False)
    phone = models.CharField(max_length=20)  # a contact may have several
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, db_index=False)
    idempotency_key = models.CharField(max_length=200, blank=True)
    digest = models.CharField(max_length=64)  # of the request, to tell a repeat from a mistake
    leaves_at = models.DateTimeField(null=True)  # None until its turn has come

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "idempotency_key"],
                condition=models.Q(idempotency_key__gt=""),
                name="announcement_once",
            )
        ]
        indexes = [models.Index(fields=["leaves_at"], name="announcement_turn")]

    def __str__(self) -> str:
        return f"#{self.message_id}"
