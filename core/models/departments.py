from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from core import validators


class Department(models.Model):
    """A queue with its own people. It is deactivated, never deleted."""

    class Assign(models.TextChoices):
        MANUAL = "manual", _("People take conversations")
        ROUND_ROBIN = "round_robin", _("In turns, among those available")

    code = models.SlugField(_("code"), max_length=64, unique=True)
    name = models.CharField(_("name"), max_length=100)
    about = models.TextField(_("what it handles"), max_length=500, blank=True)
    members = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="departments", blank=True, verbose_name=_("members")
    )
    assign = models.CharField(_("assignment"), max_length=16, choices=Assign, default=Assign.MANUAL)
    limit = models.PositiveSmallIntegerField(
        _("open conversations for each person"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
    )
    business_hours = models.JSONField(  # empty for the company's
        _("business hours"), default=dict, blank=True, validators=[validators.business_hours]
    )
    position = models.PositiveIntegerField(_("position"), default=0)
    active = models.BooleanField(_("active"), default=True)

    class Meta:
        verbose_name = _("department")
        verbose_name_plural = _("departments")
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name
