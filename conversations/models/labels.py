from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Label(models.Model):
    """For conversations and contacts. It is created on first use."""

    name = models.CharField(_("name"), max_length=60)
    key = models.CharField(max_length=120, unique=True, editable=False)  # the name, folded

    class Meta:
        verbose_name = pgettext_lazy("tag", "label")
        verbose_name_plural = _("labels")
        ordering = ["key"]

    def __str__(self) -> str:
        return self.name
