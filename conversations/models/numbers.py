from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from conversations import addresses
from core import validators
from core.encryption import SecretField
from core.models import Department


class Number(models.Model):
    """One of the company's WhatsApp numbers: an "instance" on the wire."""

    class Provider(models.TextChoices):
        CLOUD = "cloud", "WhatsApp Cloud API"
        EVOLUTION = "evolution", "Evolution API"

    class Bot(models.TextChoices):
        OFF = "off", _("Off")
        TEST = "test", _("On for test numbers")
        ON = "on", _("On")

    class Problem(models.TextChoices):
        DISCONNECTED = "disconnected", _("Disconnected")
        CREDENTIALS = "credentials", _("Token expired or wrong")
        RESTRICTED = "restricted", _("Restricted by the provider")
        DROPPING = "dropping", _("The connection keeps dropping")
        UNDELIVERED = "undelivered", _("The provider is not delivering")

    REQUIRED: dict[str, tuple[str, ...]] = {
        Provider.CLOUD: ("phone_number_id", "access_token", "app_secret", "verify_token"),
        Provider.EVOLUTION: ("api_url", "api_key", "webhook_secret"),
    }

    instance = models.SlugField(_("instance"), max_length=64, unique=True)
    provider = models.CharField(_("provider"), max_length=16, choices=Provider, default="cloud")
    active = models.BooleanField(_("active"), default=True)
    bot = models.CharField(_("bot"), max_length=4, choices=Bot, default=Bot.ON)
    test_numbers = models.JSONField(
        _("test numbers"), default=list, blank=True, validators=[validators.names]
    )
    department = models.ForeignKey(
        Department, models.PROTECT, null=True, blank=True, verbose_name=_("department")
    )
    instructions = models.TextField(_("instructions"), max_length=4000, blank=True)
    api_url = models.CharField(
        _("API address"), max_length=500, blank=True, validators=[validators.http_url]
    )

    phone_number_id = models.CharField(_("phone number id"), max_length=64, blank=True)
    business_account_id = models.CharField(_("business account id"), max_length=64, blank=True)
    access_token = SecretField(_("access token"), blank=True)
    app_secret = SecretField(_("app secret"), blank=True)
    verify_token = SecretField(_("verify token"), blank=True)

    api_key = SecretField(_("API key"), blank=True)
    webhook_secret = SecretField(_("webhook secret"), blank=True)

    problem = models.CharField(
        _("problem"), max_length=16, choices=Problem, blank=True, editable=False
    )
    last_event_at = models.DateTimeField(_("last event"), null=True, editable=False)
    last_error = models.TextField(_("last error"), blank=True, editable=False)
    last_error_at = models.DateTimeField(null=True, editable=False)
    templates_synced_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("WhatsApp number")
        verbose_name_plural = _("WhatsApp numbers")
        ordering = ["id"]

    def __str__(self) -> str:
        return self.instance

    def clean(self) -> None:
        missing = [name for name in self.REQUIRED.get(self.provider, ()) if not getattr(self, name)]
        errors = dict.fromkeys(missing, str(_("This provider needs it.")))
        listed = self.test_numbers if isinstance(self.test_numbers, list) else []
        if wrong := [str(typed) for typed in listed if not addresses.is_complete(str(typed))]:
            message = _("“%(value)s” is not one phone number with its area code.")
            errors["test_numbers"] = message % {"value": wrong[0]}
        if errors:
            raise ValidationError(errors)

    @property
    def webhook_url(self) -> str:
        return f"{settings.PUBLIC_URL}/webhooks/whatsapp/{self.instance}/"


class WebhookItem(models.Model):
    """One item of a webhook's batch, stored before the provider is answered."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        WAITING = "waiting", _("Waiting for the message that it is about")
        DONE = "done", _("Done")
        IGNORED = "ignored", _("Ignored")
        FAILED = "failed", _("Failed")

    number = models.ForeignKey(
        Number, models.PROTECT, db_index=False, verbose_name=_("WhatsApp number")
    )
    key = models.CharField(_("provider id"), max_length=255)
    # The items of one sender are read in the order in which they came.
    sender = models.CharField(_("sender"), max_length=160, blank=True)
    awaits = models.CharField(max_length=255, blank=True)  # the provider's id of that message
    body = models.BinaryField()
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.PENDING)
    note = models.CharField(_("note"), max_length=255, blank=True)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    contact = models.ForeignKey(
        "Contact", models.CASCADE, null=True, blank=True, verbose_name=_("contact")
    )
    received_at = models.DateTimeField(_("received at"), default=timezone.now)

    class Meta:
        verbose_name = _("webhook item")
        verbose_name_plural = _("webhook items")
        constraints = [models.UniqueConstraint(fields=["number", "key"], name="item_once")]
        indexes = [
            models.Index(
                fields=["sender", "id"], condition=models.Q(status="pending"), name="item_pending"
            ),
            models.Index(
                fields=["awaits"], condition=models.Q(status="waiting"), name="item_waiting"
            ),
            models.Index(fields=["id"], condition=models.Q(status="failed"), name="item_failed"),
        ]

    def __str__(self) -> str:
        return self.key
