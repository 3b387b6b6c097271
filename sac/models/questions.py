from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.models import Leased
from sac.models.accounts import Account


class Question(Leased):
    """A buyer's question on a listing: the green branch."""

    class Status(models.TextChoices):
        NEW = "new", _("New")
        ANSWERING = "answering", _("Being answered")
        HELD = "held", _("Held for a person")
        ANSWERED = "answered", _("Answered")
        CLOSED = "closed", _("Closed on Mercado Livre")

    account = models.ForeignKey(Account, models.PROTECT, verbose_name=_("seller account"))
    external_id = models.CharField(_("question id"), max_length=32, unique=True)
    item_id = models.CharField(_("listing"), max_length=32, db_index=True)
    item_title = models.TextField(_("listing title"), blank=True)
    buyer_id = models.CharField(_("buyer"), max_length=32, blank=True, db_index=True)
    text = models.TextField(_("question"), blank=True)
    asked_at = models.DateTimeField(_("asked at"), default=timezone.now, db_index=True)

    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.NEW)
    attempts = models.PositiveSmallIntegerField(default=0)
    answer = models.TextField(_("answer"), blank=True)
    applied = models.BooleanField(_("answered automatically"), default=False)
    answered_at = models.DateTimeField(_("answered at"), null=True, blank=True)
    pattern = models.CharField(_("subject"), max_length=100, blank=True)  # `detectedPattern`
    turn = models.UUIDField(null=True, blank=True)  # of its traces
    # A `QuestionContext`, kept only while a failed automatic answer could need it for a draft.
    context = models.JSONField(default=dict, blank=True)
    # Set before the automatic answer leaves, and cleared only if it provably did not arrive.
    send_began_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("question")
        verbose_name_plural = _("questions")

    def __str__(self) -> str:
        return self.external_id


class KeptAnswer(models.Model):
    """An answer that a person approved, for one listing or, with no listing, the whole store."""

    account = models.ForeignKey(Account, models.CASCADE, verbose_name=_("seller account"))
    item_id = models.CharField(_("listing"), max_length=32, blank=True)
    question = models.TextField(_("question"))
    answer = models.TextField(_("answer"), max_length=2000)
    kept_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="+"
    )
    created_at = models.DateTimeField(_("created at"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("kept answer")
        verbose_name_plural = _("kept answers")

    def __str__(self) -> str:
        return self.question[:80]
