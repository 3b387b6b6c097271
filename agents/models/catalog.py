from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.codes import RESERVED_KEYS
from core import validators

KEY_VALIDATORS = [
    RegexValidator(r"^\w+\Z", _("Use only letters, digits and underscores.")),
    RegexValidator(
        rf"^({'|'.join(sorted(RESERVED_KEYS))})\Z",
        _("This key is reserved for the action codes."),
        inverse_match=True,
    ),
]


class Listed(models.Model):
    """An entry of one of the company's lists. It is deactivated, never deleted."""

    position = models.PositiveIntegerField(_("position"), default=0)
    active = models.BooleanField(_("active"), default=True)

    class Meta:
        abstract = True
        ordering = ["position", "id"]


class Service(Listed):
    code = models.CharField(_("code"), max_length=100, unique=True)
    name = models.CharField(_("name"), max_length=200)
    aliases = models.JSONField(
        _("other names"), default=list, blank=True, validators=[validators.names]
    )
    description = models.TextField(_("description"), blank=True)
    price = models.CharField(_("price"), max_length=200, blank=True)
    turnaround = models.CharField(_("turnaround"), max_length=200, blank=True)

    class Meta(Listed.Meta):
        verbose_name = _("service")
        verbose_name_plural = _("services")

    def __str__(self) -> str:
        return self.name


class Parameter(Listed):
    """Something that Qualificação must learn before a service can be quoted."""

    service = models.ForeignKey(Service, models.CASCADE, related_name="parameters")
    key = models.CharField(_("key"), max_length=64, validators=KEY_VALIDATORS)
    question = models.CharField(_("question"), max_length=500)
    choices = models.JSONField(
        _("choices"), default=list, blank=True, validators=[validators.names]
    )

    class Meta(Listed.Meta):
        verbose_name = _("parameter")
        verbose_name_plural = _("parameters")
        constraints = [models.UniqueConstraint(fields=["service", "key"], name="parameter_key")]

    def __str__(self) -> str:
        return self.key


class RegistrationField(Listed):
    class Type(models.TextChoices):
        TEXT = "text", _("Text")
        EMAIL = "email", _("E-mail")
        PHONE = "phone", _("Phone")
        CPF_CNPJ = "cpf_cnpj", _("CPF or CNPJ")
        CEP = "cep", _("CEP")

    key = models.CharField(_("key"), max_length=64, unique=True, validators=KEY_VALIDATORS)
    type = models.CharField(_("type"), max_length=16, choices=Type, default=Type.TEXT)
    label = models.CharField(_("label"), max_length=100)
    question = models.CharField(_("question"), max_length=500)
    per_request = models.BooleanField(
        _("ask on every request"),
        default=False,
        help_text=_("Other fields are offered to a returning customer for reconfirmation."),
    )

    class Meta(Listed.Meta):
        verbose_name = _("registration field")
        verbose_name_plural = _("registration fields")

    def __str__(self) -> str:
        return self.label


class Article(Listed):
    """A package of knowledge, given to an agent only when it asks with s=99."""

    code = models.CharField(_("code"), max_length=100, unique=True)
    title = models.CharField(_("title"), max_length=200)
    aliases = models.JSONField(
        _("other names"), default=list, blank=True, validators=[validators.names]
    )
    content = models.TextField(_("content"), blank=True)

    class Meta(Listed.Meta):
        verbose_name = _("knowledge article")
        verbose_name_plural = _("knowledge")

    def __str__(self) -> str:
        return self.title
