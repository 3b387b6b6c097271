from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from conversations.models.labels import Label
from core.models import Leased

NAME_KEY = "nome"  # of the registration field


class Contact(Leased):
    """A customer. Every conversation write locks this row first; its lease is the turn's."""

    class OptOut(models.TextChoices):
        ALL = "all", _("No messages")
        MARKETING = "marketing", _("No marketing")

    name = models.CharField(_("name"), max_length=200, blank=True)
    name_is_given = models.BooleanField(default=False, editable=False)  # by the company
    # The company brought or described them, so retention leaves the record.
    is_described = models.BooleanField(default=False, editable=False)
    phone = models.CharField(_("phone"), max_length=20, blank=True)
    never_bot = models.BooleanField(_("never the bot"), default=False)
    fields = models.JSONField(_("registration"), default=dict, blank=True)  # by the fields' keys
    labels = models.ManyToManyField(
        Label, related_name="contacts", blank=True, verbose_name=_("labels")
    )
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("account owner"),
    )
    external_id = models.CharField(_("external id"), max_length=100, blank=True, db_index=True)
    opted_out = models.CharField(_("opted out"), max_length=10, choices=OptOut, blank=True)
    opted_out_at = models.DateTimeField(_("opted out at"), null=True, blank=True)
    # The last choice made in WhatsApp's own settings, and the provider's time of it.
    marketing_stopped = models.BooleanField(default=False, editable=False)
    marketing_chosen_at = models.DateTimeField(null=True, editable=False)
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

    @property
    def known_fields(self) -> dict[str, str]:
        """What need not be asked again. A WhatsApp profile's name is no registration."""
        return {**({NAME_KEY: self.name} if self.name_is_given else {}), **self.fields}

    @property
    def registered_name(self) -> str:
        """Empty for a customer who is known only by their WhatsApp profile."""
        return self.name if self.name_is_given else str(self.fields.get(NAME_KEY, ""))


class ContactId(models.Model):
    """One of the ids that providers know a contact by, as `addresses.matching_key` spells it."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="ids")
    key = models.CharField(_("id"), max_length=160, unique=True)

    def __str__(self) -> str:
        return self.key
