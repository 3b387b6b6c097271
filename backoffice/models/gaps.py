from django.db import models
from django.utils import timezone


class ClosedGap(models.Model):
    """Someone dealt with this call's unanswered question. Its key lets only one person do so."""

    trace = models.OneToOneField(
        "agents.Trace", models.CASCADE, primary_key=True, related_name="closed_gap"
    )
    # Null when it was dismissed.
    article = models.ForeignKey("agents.Article", models.SET_NULL, null=True, related_name="+")
    closed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.pk)
