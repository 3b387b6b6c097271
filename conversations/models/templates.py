from django.db import models
from django.utils.translation import gettext_lazy as _

from conversations.models.numbers import Number


class Template(models.Model):
    """A copy of one of Meta's message templates: all that may be sent after 24 hours."""

    number = models.ForeignKey(
        Number, models.CASCADE, related_name="templates", verbose_name=_("WhatsApp number")
    )
    name = models.CharField(_("name"), max_length=512)
    language = models.CharField(_("language"), max_length=16)
    category = models.CharField(_("category"), max_length=32, blank=True)
    status = models.CharField(_("status"), max_length=32)  # Meta's word, such as APPROVED
    components = models.JSONField(default=list)  # as Meta lists them

    class Meta:
        verbose_name = _("message template")
        verbose_name_plural = _("message templates")
        ordering = ["name", "language"]
        constraints = [
            models.UniqueConstraint(fields=["number", "name", "language"], name="template_once")
        ]

    def __str__(self) -> str:
        return self.name
