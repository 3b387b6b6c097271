from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from conversations.models import Contact, Session
from core.models import Leased


class LeadValidation(models.Model):
    """An operator vouched for a registration. `Session.confirmed_at` is the customer's own word."""

    session = models.OneToOneField(Session, models.CASCADE, related_name="validation")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(_("when"), default=timezone.now)

    def __str__(self) -> str:
        return f"{self.session_id} ({self.user_id})"


class SalesRecord(models.Model):
    """Where one session's lead stands in one sales system."""

    class Target(models.TextChoices):
        HUBSPOT = "hubspot", "HubSpot"
        EGESTOR = "egestor", "eGestor"

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    session = models.ForeignKey(
        Session, models.CASCADE, related_name="sales_records", db_index=False
    )
    target = models.CharField(max_length=16, choices=Target)
    status = models.CharField(max_length=8, choices=Status, default=Status.PENDING)
    cause = models.TextField(blank=True)
    # Counts the requests to send. Only the job of the last one settles the status.
    revision = models.PositiveIntegerField(default=0)
    # The session's handoff reason, while this failure has put `api_failure` in its place.
    displaced_reason = models.CharField(max_length=20, null=True, blank=True)  # noqa: DJ001

    customer_id = models.CharField(max_length=64, blank=True)
    deal_id = models.CharField(max_length=64, blank=True)
    # Set before the customer is created there, since the answer may never arrive.
    created_customer = models.BooleanField(default=False)
    customer_key = models.CharField(max_length=36, blank=True)  # stands in for a missing e-mail
    sent = models.JSONField(default=dict, blank=True)  # what the system has acknowledged

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["session", "target"], name="one_record_per_target")
        ]

    def __str__(self) -> str:
        return f"{self.get_target_display()} #{self.pk}"


class SalesLease(Leased):
    """Held while a contact is being written to a sales system."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="+", db_index=False)
    target = models.CharField(max_length=16, choices=SalesRecord.Target)
    runs = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["contact", "target"], name="one_lease_per_target")
        ]

    def __str__(self) -> str:
        return f"{self.target} #{self.contact_id}"
