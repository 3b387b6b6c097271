from django.conf import settings
from django.db import models
from django.utils import timezone


class Availability(models.Model):
    """Whether someone takes conversations in turn. With no row, they do not."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    available = models.BooleanField(default=False)
    # Their place in the line: when they became available, or last got a conversation in turn.
    in_line_since = models.DateTimeField(default=timezone.now)
    # When an open inbox last reported. Empty if their availability depends on none.
    seen_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.user_id}: {self.available}"
