from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.codes import RESERVED_KEYS
from agents.models.catalog_words import WordsField
from agents.price_texts import check_agreement
from agents.pricing import validate_pricing
from core import validators

KEY_VALIDATORS = [
    RegexValidator(r"^\w+\Z", _("Use only letters, digits and underscores.")),
    RegexValidator(
        rf"^({'|'.join(sorted(RESERVED_KEYS))})\Z",
        _("This key is reserved for the action codes."),
        inverse_match=True,
    ),
]
ID_NUMBER_WARNING = _(
    "WhatsApp's policy forbids asking customers for full personal ID numbers, which may include "
    "the CPF. Meta can restrict a number that does. Consider collecting it outside WhatsApp."
)


MAX_EXTRAS = 40
MAX_EXTRA_NAME = 100
MAX_EXTRA_TEXT = 2000


def validate_extras(extras: object) -> None:
    if not isinstance(extras, dict) or not all(isinstance(v, str) for v in extras.values()):
        raise ValidationError(_("Give “key: text” pairs."))
    if len(extras) > MAX_EXTRAS:
        raise ValidationError(_("An item can have up to %d extra columns.") % MAX_EXTRAS)
    for name, text in extras.items():
        named = name.isprintable() and 0 < len(name.strip()) <= MAX_EXTRA_NAME
        if not named or len(text) > MAX_EXTRA_TEXT:
            message = _("A column's name takes 1 to %(name)d characters; its text, %(text)d.")
            raise ValidationError(message % {"name": MAX_EXTRA_NAME, "text": MAX_EXTRA_TEXT})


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
    pricing = models.JSONField(
        _("pricing"), default=dict, blank=True, validators=[validate_pricing]
    )
    turnaround = models.CharField(_("turnaround"), max_length=200, blank=True)
    category = models.CharField(_("category"), max_length=100, blank=True, db_index=True)
    extras = models.JSONField(  # texts, by the name of an `ExtraColumn`
        _("extra columns"), default=dict, blank=True, validators=[validate_extras]
    )
    words = WordsField(default="", blank=True, editable=False)

    class Meta(Listed.Meta):
        indexes = [models.Index(fields=["position", "id"], name="service_order")]
        verbose_name = _("catalog item")
        verbose_name_plural = _("catalog items")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        check_agreement(self.price, self.pricing)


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


class ExtraColumn(Listed):
    """Something more that the company keeps about its items, such as stock or cost."""

    name = models.CharField(_("name"), max_length=MAX_EXTRA_NAME, unique=True)
    for_agents = models.BooleanField(
        _("the agents may read it"),
        default=False,
        help_text=_("What the agents read, they may tell customers. Operators always see it."),
    )

    class Meta(Listed.Meta):
        verbose_name = _("extra column")
        verbose_name_plural = _("extra columns")

    def __str__(self) -> str:
        return self.name


class Adjustment(Listed):
    """A discount or a charge on a whole quote."""

    code = models.CharField(_("code"), max_length=100, unique=True)
    label = models.CharField(_("label"), max_length=100)
    percent = models.DecimalField(
        _("percentage"),
        max_digits=5,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(-100), MaxValueValidator(100)],
    )
    amount = models.DecimalField(
        _("fixed amount (R$)"), max_digits=12, decimal_places=2, null=True, blank=True
    )
    free_from = models.DecimalField(
        _("free from (R$)"),
        max_digits=12,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
    )
    when = models.CharField(_("when it applies"), max_length=500, blank=True)

    class Meta(Listed.Meta):
        verbose_name = _("discount or charge")
        verbose_name_plural = _("discounts and charges")

    def __str__(self) -> str:
        return self.label

    def clean(self) -> None:
        figures = [figure for figure in (self.percent, self.amount) if figure is not None]
        if len(figures) != 1:
            raise ValidationError(_("Give either a percentage or a fixed amount."))
        if self.free_from is not None and figures[0] < 0:
            raise ValidationError(_("Only a charge can be free from some amount on."))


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
    required = models.BooleanField(
        _("required"),
        default=True,
        help_text=_("An optional field is asked once, and the customer can confirm without it."),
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
