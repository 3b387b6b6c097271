from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Trace(models.Model):
    """One call to the model or the guided engine, and what code did with its output."""

    # Shared by the calls of one turn and by the reply and transitions that they caused.
    turn = models.UUIDField(db_index=True)
    # Plain ids, because the packages that own them stand above this one.
    contact_id = models.BigIntegerField(null=True, db_index=True)
    subject = models.CharField(_("subject"), max_length=64, db_index=True)

    task = models.CharField(_("task"), max_length=32)
    model = models.CharField(_("model"), max_length=200)
    prompt_version = models.CharField(_("prompt version"), max_length=64, blank=True)
    knowledge = models.JSONField(_("knowledge loaded"), default=list)
    # What the call was given: `{id, title, source, page}`, `{query, found}` and
    # `{code, arguments, outcome, text}`.
    passages = models.JSONField(_("passages"), default=list)
    searches = models.JSONField(_("searches"), default=list)
    lookups = models.JSONField(_("lookups"), default=list)
    # A question to which the company's knowledge had no answer.
    gap = models.TextField(_("unanswered question"), blank=True)
    output = models.TextField(_("raw output"), blank=True)
    failure = models.CharField(_("failure"), max_length=32, blank=True)  # why no output came
    code = models.IntegerField(_("action code"), null=True)
    verdict = models.CharField(_("verdict"), max_length=32, blank=True)
    detail = models.TextField(_("details"), blank=True)
    milliseconds = models.PositiveIntegerField(_("time (ms)"), default=0)
    input_tokens = models.PositiveIntegerField(_("input tokens"), default=0)
    cached_tokens = models.PositiveIntegerField(_("cached tokens"), default=0)
    output_tokens = models.PositiveIntegerField(_("output tokens"), default=0)
    # In the company's currency, at the prices of that moment; null if none was set.
    cost = models.DecimalField(_("cost"), max_digits=22, decimal_places=10, null=True)
    created_at = models.DateTimeField(_("when"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("model call")
        verbose_name_plural = _("model calls")

    def __str__(self) -> str:
        return f"{self.task} #{self.pk}"
