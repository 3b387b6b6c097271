from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Case(models.Model):
    """A conversation to replay, and how it should end."""

    name = models.CharField(_("name"), max_length=200, unique=True)
    # `backoffice.evaluation.case_format` defines these four.
    tags = models.JSONField(default=list)
    start = models.JSONField(default=dict)
    messages = models.JSONField(default=list)
    expect = models.JSONField(default=dict)
    active = models.BooleanField(_("active"), default=True)
    # Whose conversation it was saved from. Erasing them deletes the case.
    customer = models.ForeignKey(
        "conversations.Contact", models.SET_NULL, null=True, editable=False, related_name="+"
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("evaluation:case", args=[self.pk])


class Run(models.Model):
    """Some cases, each played `k` times with the published instructions or with the drafts."""

    class Status(models.TextChoices):
        RUNNING = "running", _("In progress")
        DONE = "done", _("Finished")
        STOPPED = "stopped", _("Interrupted")

    k = models.PositiveSmallIntegerField()
    draft = models.BooleanField(default=False)
    model = models.CharField(max_length=200)
    cases = models.JSONField()  # a copy, so that editing a case does not rewrite its past
    customers = models.ManyToManyField("conversations.Contact", related_name="+")  # of those cases
    setup = models.CharField(max_length=64)  # a digest of the model and the prompts
    baseline = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=16, choices=Status, default=Status.RUNNING)
    error = models.TextField(blank=True)
    # Empty for the command, which plays the trials itself.
    started_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"#{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("evaluation:run", args=[self.pk])


class Trial(models.Model):
    """One playing of one case."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="trials")
    position = models.PositiveIntegerField()  # of the case in `run.cases`
    number = models.PositiveSmallIntegerField()  # 1 to k
    passed = models.BooleanField(null=True)  # empty until it is played
    answered = models.BooleanField(default=False)  # every turn ended in a reply or a handoff
    failures = models.JSONField(default=list)
    transcript = models.JSONField(default=list)
    calls = models.PositiveIntegerField(default=0)
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["position", "number"]
        constraints = [
            models.UniqueConstraint(fields=["run", "position", "number"], name="one_trial")
        ]

    def __str__(self) -> str:
        return f"{self.run_id}/{self.position}/{self.number}"
