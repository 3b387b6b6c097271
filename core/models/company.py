import uuid
from decimal import Decimal
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core import validators
from core.hours import Schedule

YEAR = 365 * 24 * 3600


class Singleton(models.Model):
    """A table of settings, with one row at most."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def current(cls) -> Self:
        """The row, or an unsaved one with the defaults."""
        return cls._default_manager.first() or cls()


def _number(label: StrOrPromise, default: int, low: int, high: int) -> "models.Field[int, int]":
    bounds = [MinValueValidator(low), MaxValueValidator(high)]
    return models.PositiveIntegerField(label, default=default, validators=bounds)


def _text(label: StrOrPromise, default: str) -> "models.Field[str, str]":
    return models.TextField(label, default=default, max_length=1000)


def _list(label: StrOrPromise, default: Any, check: Any) -> "models.Field[Any, Any]":
    return models.JSONField(label, default=default, blank=True, validators=[check])


def _price(label: StrOrPromise) -> "models.Field[Decimal | None, Decimal | None]":
    return models.DecimalField(
        label,
        max_digits=10,
        decimal_places=4,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
    )


def _days(label: StrOrPromise, default: int | None) -> "models.Field[int | None, int | None]":
    # Providers redeliver for up to a week, and only what is still stored is known as a repeat.
    bounds = [MinValueValidator(7), MaxValueValidator(36500)]
    return models.PositiveIntegerField(
        label, default=default, null=True, blank=True, validators=bounds
    )


def default_intents() -> list[str]:
    return ["servico", "duvida", "pos_venda", "reclamacao", "humano"]


class Company(Singleton):
    class Sells(models.TextChoices):
        SERVICES = "services", _("Services")
        PRODUCTS = "products", _("Products")

    name = models.CharField(_("name"), max_length=200, default="Balcão")
    timezone = models.CharField(
        _("time zone"), max_length=64, default="America/Sao_Paulo", validators=[validators.zone]
    )
    about = models.TextField(_("about the company"), blank=True)
    sells = models.CharField(
        _("what it sells"), max_length=16, choices=Sells, default=Sells.SERVICES
    )
    business_hours = _list(_("business hours"), dict, validators.business_hours)
    holidays = _list(_("holidays"), list, validators.holidays)
    handoff_rules = _list(_("handoff rules"), dict, validators.handoff_rules)
    segments = _list(_("segments"), list, validators.names)
    intents = _list(_("intents"), default_intents, validators.intents)

    burst_seconds = models.FloatField(
        _("quiet before answering (s)"),
        default=1.5,
        validators=[MinValueValidator(0), MaxValueValidator(60)],
    )
    llm_timeout_seconds = _number(_("model timeout (s)"), 30, 1, 600)
    context_requests = _number(_("knowledge requests per turn"), 2, 0, 10)
    renotify_seconds = _number(_("reminder interval (s)"), 600, 1, YEAR)
    neglect_seconds = _number(_("tell supervisors of a wait after (s)"), 900, 1, YEAR)
    idle_seconds = _number(_("idle timeout (s)"), 259200, 1, YEAR)
    thanks_seconds = _number(_("ignore thanks after closing for (s)"), 600, 0, YEAR)
    unknown_send_seconds = _number(_("wait on an unknown send (s)"), 120, 0, YEAR)
    queue_notice_seconds = _number(_("tell a waiting customer their place after (s)"), 120, 1, YEAR)
    nudge_seconds = models.PositiveIntegerField(
        _("remind a silent lead after (s)"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(YEAR)],
    )
    ask_rating = models.BooleanField(_("ask for a rating after closing"), default=False)
    max_bot_turns = _number(_("bot turns in five minutes"), 20, 1, 1000)

    input_token_price = _price(_("price of a million input tokens"))
    cached_token_price = _price(_("price of a million cached tokens"))
    output_token_price = _price(_("price of a million output tokens"))
    currency = models.CharField(_("currency"), max_length=8, default="USD")
    daily_token_budget = models.PositiveBigIntegerField(
        _("daily token budget"), null=True, blank=True, validators=[MinValueValidator(1)]
    )

    keep_webhooks_days = _days(_("raw webhook items (days)"), 30)
    keep_jobs_days = _days(_("finished jobs (days)"), 30)
    keep_model_output_days = _days(_("the model's raw output (days)"), 90)
    keep_media_days = _days(_("files and voice notes (days)"), None)
    keep_conversations_days = _days(_("ended conversations and Mercado Livre items (days)"), None)
    retention_ran_at = models.DateTimeField(null=True, editable=False)

    # What customers read when code, not a model, writes the reply. `texts` in the company file.
    text_handoff = _text(
        _("on handoff"), "Vou chamar alguém da nossa equipe para continuar com você."
    )
    text_after_hours = _text(_("outside business hours"), "Nossa equipe volta a atender {when}.")
    text_subject_change = _text(
        _("on a change of subject"), "Você quer encerrar este assunto e começar outro?"
    )
    text_summary_intro = _text(_("before the summary"), "Confira os seus dados:")
    text_summary_question = _text(_("after the summary"), "Está tudo certo?")
    text_invalid_fields = _text(
        _("when fields are missing or invalid"), "Ainda preciso conferir: {fields}. Pode me enviar?"
    )
    text_please_write = _text(
        _("when a voice note cannot be read"),
        "Não consegui ouvir o seu áudio. Pode me escrever, por favor?",
    )
    text_waiting = _text(
        _("to a customer who is waiting"),
        "Recebemos a sua mensagem. Sua posição na fila de atendimento: {position}.",
    )
    text_expected_wait = _text(
        _("when the wait can be estimated"), "A espera deve ser de cerca de {wait}."
    )
    text_nudge = _text(
        _("to a lead who went silent"),
        "Seu atendimento continua aberto. Quando puder, responda à mensagem acima.",
    )
    text_rating = _text(
        _("to ask for a rating"),
        "Como foi o nosso atendimento? Responda com uma nota de 1 (péssimo) a 5 (ótimo).",
    )
    text_opted_out = _text(
        _("to confirm an opt-out"),
        "Pronto, não vamos mais enviar mensagens. Se precisar de algo, é só escrever.",
    )

    # Changes with any of the company's data, so that every process drops its cached copy.
    revision = models.UUIDField(default=uuid.uuid4, editable=False)

    class Meta:
        verbose_name = _("company")
        verbose_name_plural = _("company")

    def __str__(self) -> str:
        return self.name

    @property
    def item_word(self) -> str:
        """What customers and agents read for one item of the catalog. Add "s" for several."""
        return "produto" if self.sells == self.Sells.PRODUCTS else "serviço"

    @property
    def item_label(self) -> str:
        """The same for the team, in the language of the interface."""
        return str(_("Product") if self.sells == self.Sells.PRODUCTS else _("Service"))

    @property
    def items_label(self) -> str:
        return str(self.Sells(self.sells).label)

    @property
    def schedule(self) -> Schedule:
        return Schedule.parse(self.business_hours, self.holidays, self.timezone)
