from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.encryption import SecretField
from core.models import Department, Leased, Singleton
from core.validators import http_url

only_digits = RegexValidator(r"^[0-9]+\Z", _("Use only digits."))


class Application(Singleton):
    """The company's application in Mercado Livre's developer centre."""

    api_url = models.CharField(_("API address"), max_length=500, blank=True, validators=[http_url])
    auth_url = models.CharField(
        _("authorisation address"), max_length=500, blank=True, validators=[http_url]
    )
    client_id = models.CharField(_("client id"), max_length=32, validators=[only_digits])
    client_secret = SecretField(_("client secret"))
    webhook_secret = SecretField(_("webhook secret"))

    class Meta:
        verbose_name = verbose_name_plural = _("Mercado Livre application")

    @property
    def api_base(self) -> str:
        return self.api_url.rstrip("/") or "https://api.mercadolibre.com"

    @property
    def auth_base(self) -> str:
        return self.auth_url.rstrip("/") or "https://auth.mercadolivre.com.br"

    @property
    def redirect_uri(self) -> str:
        return f"{settings.PUBLIC_URL}/admin/sac/account/callback/"


class Account(Leased):
    """A seller who authorised the application. The lease is held while renewing the tokens."""

    seller_id = models.CharField(
        _("seller id"), max_length=32, unique=True, validators=[only_digits]
    )
    nickname = models.CharField(_("nickname"), max_length=200, blank=True, editable=False)
    active = models.BooleanField(_("active"), default=True)
    auto_answer = models.BooleanField(_("answer automatically"), default=False)
    policies = models.TextField(_("store policies"), blank=True)
    department = models.ForeignKey(
        Department, models.PROTECT, null=True, blank=True, verbose_name=_("department")
    )
    refresh_token = SecretField(blank=True, editable=False)
    access_token = SecretField(blank=True, editable=False)
    access_expires_at = models.DateTimeField(null=True, editable=False)
    needs_reconnect = models.BooleanField(_("needs reconnecting"), default=False, editable=False)
    # Refresh tokens work once, so importing the same file again must not bring back a spent one.
    imported_token_digest = models.CharField(max_length=64, blank=True, editable=False)
    connected_at = models.DateTimeField(_("connected at"), default=timezone.now, editable=False)
    polled_at = models.DateTimeField(null=True, editable=False)  # when its polls last began
    read_at = models.DateTimeField(_("last checked"), null=True, editable=False)  # with success

    class Meta:
        verbose_name = _("seller account")
        verbose_name_plural = _("seller accounts")
        ordering = ["id"]

    def __str__(self) -> str:
        return self.nickname or self.seller_id

    @property
    def is_disconnected(self) -> bool:
        """The grant died, or there is no token that the current key can read."""
        return self.needs_reconnect or not self.refresh_token

    @property
    def trouble(self) -> str:
        """What cannot be read and why, or "" if all is well."""
        if not (outages := [outage for outage in self.outages.all() if outage.is_serious]):
            return ""
        return _("New items are not arriving from Mercado Livre (%(parts)s). %(causes)s") % {
            "parts": ", ".join(outage.get_part_display() for outage in outages),
            "causes": " ".join(dict.fromkeys(outage.cause for outage in outages)),
        }


class Outage(models.Model):
    """One of a store's polls is failing. The row goes when that poll works again."""

    FAILURES_IN_A_ROW = 3

    class Part(models.TextChoices):
        QUESTIONS = "questions", _("questions")
        THREADS = "threads", _("messages")
        CLAIMS = "claims", _("claims")

    account = models.ForeignKey(Account, models.CASCADE, related_name="outages")
    part = models.CharField(max_length=16, choices=Part)
    cause = models.TextField()
    refused = models.BooleanField(default=False)  # so waiting will not mend it
    failures = models.PositiveIntegerField(default=0)
    since = models.DateTimeField(default=timezone.now)
    announced = models.BooleanField(default=False)

    class Meta:
        ordering = ["-part"]
        constraints = [models.UniqueConstraint(fields=["account", "part"], name="one_outage")]

    def __str__(self) -> str:
        return self.part

    @property
    def is_serious(self) -> bool:
        return self.refused or self.failures >= self.FAILURES_IN_A_ROW
