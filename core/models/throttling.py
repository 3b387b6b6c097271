from django.db import models


class Tally(models.Model):
    """Attempts in one period. The key is a keyed digest, so no name or address is stored."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
