from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from sac.models.accounts import Account


class Draft(models.Model):
    """A text that only a person may send."""

    class Kind(models.TextChoices):
        QUESTION = "SAC_QUESTION_DRAFT", _("Question")
        POST_SALE = "SAC_POST_SALE_DRAFT", _("Post-sale message")

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        SENDING = "sending", _("Sending")
        SENT = "sent", _("Sent")
        UNKNOWN = "unknown", _("Delivery unknown")
        DISCARDED = "discarded", _("Discarded")
        OBSOLETE = "obsolete", _("No longer needed")

    class Reason(models.TextChoices):
        PARSE_FAILED = "llm_parse_failed", _("Unusable model output")
        COMPLIANCE = "compliance_block", _("Breaks Mercado Livre's rules")
        LOW_CONFIDENCE = "low_confidence", _("The bot was unsure")
        ANSWER_FAILED = "meli_answer_failed", _("Mercado Livre refused the answer")
        UNAVAILABLE = "llm_unavailable", _("The model was unavailable")
        NOT_PREPARED = "not_prepared", _("The bot could not prepare an answer")
        AUTO_ANSWER_OFF = "auto_answer_off", _("Automatic answers are off")
        BACKLOG = "backlog", _("Asked before the store was connected")
        POST_SALE = "post_sale_draft", _("Post-sale messages always need a person")

    account = models.ForeignKey(Account, models.PROTECT, verbose_name=_("seller account"))
    kind = models.CharField(_("kind"), max_length=24, choices=Kind)
    external_id = models.CharField(_("question or sale"), max_length=32, db_index=True)
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.PENDING)
    reason = models.CharField(_("reason"), max_length=24, choices=Reason)

    title = models.TextField(_("listing"), blank=True)
    buyer_text = models.TextField(_("the buyer wrote"), blank=True)
    asked_at = models.DateTimeField(_("waiting since"), default=timezone.now)
    # What Mercado Livre showed when it was written; `sac.snapshots` gives the shapes.
    context = models.JSONField(default=dict, blank=True)

    suggestion = models.TextField(_("suggestion"), blank=True)  # the model's latest
    turn = models.UUIDField(null=True, blank=True)  # of its traces
    text = models.TextField(_("text"), blank=True)
    # What each person last typed, by user id, so that one's save never costs another's words.
    versions = models.JSONField(default=dict, blank=True)
    edited = models.BooleanField(_("edited"), default=False)
    truncated = models.BooleanField(_("too long"), default=False)
    error = models.TextField(_("error"), blank=True)

    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    decided_at = models.DateTimeField(null=True, blank=True)
    # Set before the request leaves, so that a crash is never mistaken for "not sent".
    send_began_at = models.DateTimeField(null=True, blank=True)
    # A send of unknown outcome that a person then reopened or discarded. It may still land.
    unconfirmed_text = models.TextField(blank=True)
    unconfirmed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    keep = models.CharField(max_length=8, blank=True)  # where to reuse the answer, once published
    message_id = models.CharField(max_length=64, blank=True)  # of a post-sale reply, once sent
    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    updated_at = models.DateTimeField(auto_now=True, db_index=True)

    class Meta:
        verbose_name = _("draft")
        verbose_name_plural = _("drafts")
        indexes = [models.Index(fields=["status", "asked_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["account", "kind", "external_id"],
                condition=models.Q(status="pending"),
                name="one_pending_draft",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.external_id}"

    def get_absolute_url(self) -> str:
        return f"/inbox/drafts/{self.pk}/"

    def reason_in_words(self) -> str:
        return str(_("No model is set") if self.without_model else self.Reason(self.reason).label)

    @property
    def without_model(self) -> bool:
        """It has the reason of an outage, though nothing went wrong."""
        return self.reason == self.Reason.UNAVAILABLE and not settings.MODEL

    @property
    def has_left(self) -> bool:
        """Or may have."""
        return self.status in (self.Status.SENDING, self.Status.SENT, self.Status.UNKNOWN)

    @property
    def possible_texts(self) -> list[str]:
        """What Mercado Livre may show of it."""
        return [
            text for text in (self.text if self.has_left else "", self.unconfirmed_text) if text
        ]

    @property
    def max_length(self) -> int:
        return 2000 if self.kind == self.Kind.QUESTION else 350
