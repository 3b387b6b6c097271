from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from conversations.models import Session
from core.models import Department


class Note(models.Model):
    """For the team only. It is not a message, so nothing that sends or prompts can reach it."""

    class Kind(models.TextChoices):
        NOTE = "note", _("Private note")
        TRANSFER = "transfer", _("Transfer")
        RETURN = "return", _("Returned to the bot")

    session = models.ForeignKey(Session, models.CASCADE, related_name="notes")
    kind = models.CharField(_("kind"), max_length=12, choices=Kind, default=Kind.NOTE)
    author = models.ForeignKey(  # none for the system
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    recipient = models.ForeignKey(  # of a transfer
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    department = models.ForeignKey(  # of a transfer to a queue
        Department, models.PROTECT, null=True, blank=True, related_name="+"
    )
    text = models.TextField(_("text"), blank=True)
    idempotency_key = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(_("when"), default=timezone.now, db_index=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} #{self.pk}"


class CannedReply(models.Model):
    shortcut = models.SlugField(_("shortcut"), max_length=40, unique=True, allow_unicode=True)
    text = models.TextField(_("text"), max_length=4000)
    active = models.BooleanField(_("active"), default=True)

    class Meta:
        verbose_name = _("canned reply")
        verbose_name_plural = _("canned replies")
        ordering = ["shortcut"]

    def __str__(self) -> str:
        return f"/{self.shortcut}"
