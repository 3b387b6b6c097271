import base64

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from conversations.states import State
from core.encryption import SecretField
from core.models import Department, Singleton
from core.validators import http_url
from handoff.models import webhook_types

SHORTEST_KEY = 16  # bytes


def signing_key(secret: str) -> bytes:
    """Raises ValueError unless it is a Standard Webhooks secret."""
    return base64.b64decode(secret.removeprefix("whsec_"), validate=True)


def validate_signing_secret(value: str) -> None:
    try:
        key = signing_key(value)
    except ValueError:
        raise ValidationError(_("Give “whsec_” followed by a key in base64.")) from None
    if len(key) < SHORTEST_KEY:
        message = _(
            "The key needs at least %(bytes)d bytes. Make one with: openssl rand -base64 32"
        )
        raise ValidationError(message % {"bytes": SHORTEST_KEY})


def validate_stages(value: object) -> None:
    if not isinstance(value, dict) or not all(isinstance(v, str) and v for v in value.values()):
        raise ValidationError(_("Give one deal stage for each state."))
    for state in value.keys() - State.values:
        message = _("“%(value)s” is not one of: %(choices)s.")
        raise ValidationError(message % {"value": state, "choices": ", ".join(State.values)})


class WebhookEndpoint(models.Model):
    url = models.CharField(_("address"), max_length=1000, unique=True, validators=[http_url])
    secret = SecretField(_("signing secret"), validators=[validate_signing_secret])
    department = models.ForeignKey(
        Department, models.PROTECT, null=True, blank=True, verbose_name=_("department")
    )
    types = models.JSONField(  # empty for the default ones
        _("what it is told of"), default=list, blank=True, validators=[webhook_types.validate_types]
    )
    personal_data = models.BooleanField(_("send personal data"), default=False)
    active = models.BooleanField(_("active"), default=True)

    class Meta:
        verbose_name = _("outgoing webhook")
        verbose_name_plural = _("outgoing webhooks")
        ordering = ["id"]

    def __str__(self) -> str:
        return self.url.split("/")[2].rpartition("@")[2]  # the rest can be a credential

    @property
    def wanted_types(self) -> list[str]:
        return list(self.types or webhook_types.BY_DEFAULT)


class Integration(Singleton):
    active = models.BooleanField(_("active"), default=True)
    api_url = models.CharField(_("API address"), max_length=500, blank=True, validators=[http_url])

    class Meta:
        abstract = True


class HubSpot(Integration):
    token = SecretField(_("service key"))
    pipeline = models.CharField(_("pipeline"), max_length=100, default="default")
    stages = models.JSONField(
        _("deal stages"), default=dict, blank=True, validators=[validate_stages]
    )
    project_unconfirmed = models.BooleanField(_("also send unconfirmed leads"), default=False)

    class Meta:
        verbose_name = verbose_name_plural = "HubSpot"


class EGestor(Integration):
    personal_token = SecretField(_("personal token"))

    class Meta:
        verbose_name = verbose_name_plural = "eGestor"


class ViaCep(Integration):
    class Meta:
        verbose_name = verbose_name_plural = "ViaCEP"
