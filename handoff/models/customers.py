from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from conversations.models import Contact


class CustomerNote(models.Model):
    """About the customer, whatever the conversation. For the team only: no agent reads it."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="notes")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField(_("text"))
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    def __str__(self) -> str:
        return f"#{self.pk}"
