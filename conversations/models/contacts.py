from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.models import Leased


class Contact(Leased):
    """A customer. Every conversation write locks this row first; its lease is the turn's."""

    name = models.CharField(_("name"), max_length=200, blank=True)
    phone = models.CharField(_("phone"), max_length=20, blank=True)
    never_bot = models.BooleanField(_("never the bot"), default=False)
    merged_into = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, editable=False, related_name="+"
    )
    created_at = models.DateTimeField(_("created at"), default=timezone.now, editable=False)

    turn_due_at = models.DateTimeField(null=True, editable=False)
    burst_started_at = models.DateTimeField(null=True, editable=False)
    turn_attempts = models.PositiveSmallIntegerField(default=0, editable=False)
    turn_restarts = models.PositiveSmallIntegerField(default=0, editable=False)
    recent_turns = models.JSONField(default=list, editable=False)  # Unix times

    class Meta:
        verbose_name = _("contact")
        verbose_name_plural = _("contacts")
        indexes = [
            models.Index(
                fields=["turn_due_at"],
                condition=models.Q(turn_due_at__isnull=False),
                name="contact_turn_due",
            )
        ]

    def __str__(self) -> str:
        return self.name or (f"+{self.phone}" if self.phone else f"#{self.pk}")


class ContactId(models.Model):
    """One of the ids that providers know a contact by, as `addresses.matching_key` spells it."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="ids")
    key = models.CharField(_("id"), max_length=160, unique=True)

    def __str__(self) -> str:
        return self.key
