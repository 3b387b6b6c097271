from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Instructions(models.Model):
    """One version of what the company tells an agent. The highest number is the one in use."""

    class Agent(models.TextChoices):
        TRIAGEM = "triagem", _("Triage")
        QUALIFICACAO = "qualificacao", _("Qualification")
        COLETA = "coleta", _("Data collection")
        QUESTION = "sac_question", _("Questions")
        POST_SALE = "sac_post_sale", _("Post-sale")
        CLAIM = "sac_claim", _("Claims")

    agent = models.CharField(max_length=32, choices=Agent.choices)
    number = models.PositiveIntegerField(null=True)  # the draft has none
    text = models.TextField(blank=True)
    restored_from = models.PositiveIntegerField(null=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("agent", "number"), name="one_version_per_number"),
            models.UniqueConstraint(
                fields=("agent",), condition=models.Q(number=None), name="one_draft_per_agent"
            ),
        )

    def __str__(self) -> str:
        return f"{self.agent} {self.number or 'draft'}"
