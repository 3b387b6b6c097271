from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from sac.models.accounts import Account


class Claim(models.Model):
    """The review of a buyer's claim: the red branch. The model only advises."""

    KIND = "CLAIM_REVIEW"
    TIER = "TIER_3"

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        RESOLVED = "resolved", _("Resolved")

    account = models.ForeignKey(Account, models.PROTECT, verbose_name=_("seller account"))
    external_id = models.CharField(_("claim id"), max_length=32, unique=True)
    buyer_id = models.CharField(_("buyer"), max_length=32, blank=True, db_index=True)
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.PENDING)
    title = models.TextField(_("problem"), blank=True)
    due_at = models.DateTimeField(_("deadline"), null=True, blank=True)
    available_actions = models.JSONField(default=list, blank=True)  # names
    context = models.JSONField(default=dict, blank=True)  # what Mercado Livre last showed

    recommended_action = models.CharField(_("recommendation"), max_length=64, blank=True)
    rationale = models.TextField(_("rationale"), blank=True)
    turn = models.UUIDField(null=True, blank=True)  # of its traces
    applied = models.BooleanField(_("a supervisor acted"), default=False)

    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    updated_at = models.DateTimeField(auto_now=True, db_index=True)
    # When its buyer's data was erased. The row stays, so that the claim is never read again.
    erased_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("claim")
        verbose_name_plural = _("claims")
        indexes = [models.Index(fields=["status", "due_at"])]

    def __str__(self) -> str:
        return self.external_id

    def get_absolute_url(self) -> str:
        return f"/inbox/claims/{self.pk}/"


class ClaimAction(models.Model):
    """A supervisor's own decision. It is sent once at most."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        SENDING = "sending", _("Sending")
        DONE = "done", _("Done")
        UNKNOWN = "unknown", _("Outcome unknown")
        FAILED = "failed", _("Failed")

    class Answer(models.TextChoices):
        """The buyer's, to a partial refund."""

        AWAITED = "awaited", _("Waiting for the buyer")
        ACCEPTED = "accepted", _("Accepted by the buyer")
        DECLINED = "declined", _("Declined by the buyer")

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="actions")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    action = models.CharField(_("action"), max_length=64)
    message = models.TextField(_("message"), blank=True)
    percentage = models.PositiveSmallIntegerField(_("percentage"), null=True, blank=True)
    amount = models.CharField(_("amount"), max_length=32, blank=True)  # in reais, as confirmed
    # How many signs of such an action the claim showed before the send: one more settles a doubt.
    signs_before = models.PositiveIntegerField(default=0)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.QUEUED)
    doubted = models.BooleanField(default=False)  # its outcome is, or once was, unknown
    answer = models.CharField(max_length=8, choices=Answer, blank=True)
    error = models.TextField(_("error"), blank=True)
    created_at = models.DateTimeField(_("created at"), default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["claim"],
                condition=models.Q(status__in=["queued", "sending"]),
                name="one_claim_action_in_flight",
            )
        ]

    def __str__(self) -> str:
        return self.action
