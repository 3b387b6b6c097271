"""What the inbox keeps for each person."""

from django.conf import settings
from django.db import models

from conversations.models import Session
from handoff.models.desk import Note


class Mention(models.Model):
    note = models.ForeignKey(Note, models.CASCADE, related_name="mentions")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="mentions")
    seen = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["note", "user"], name="one_mention")]

    def __str__(self) -> str:
        return f"@{self.user.username}"


class Look(models.Model):
    """Someone has this conversation on their screen."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="looks", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "user"], name="one_look")]

    def __str__(self) -> str:
        return str(self.user)


class SavedFilter(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_filters")
    name = models.CharField(max_length=40)
    query = models.CharField(max_length=200)  # the view and the filters, as in the inbox's address

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_filter_name")]

    def __str__(self) -> str:
        return self.name
