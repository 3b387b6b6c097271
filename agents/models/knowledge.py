from pathlib import PurePath
from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.fulltext.sources import Source, register

PASSAGES = register(Source("search_passages", "agents_passage", "id", ("stems",)))


def _stored_name(document: "Document", name: str) -> str:
    return f"knowledge/{uuid4().hex}{PurePath(name).suffix.lower()}"


class Document(models.Model):
    """One version of a file. Of those with one name, at most one is ready, and is searched."""

    class Status(models.TextChoices):
        READING = "reading", _("Being read")
        READY = "ready", _("In use")
        REFUSED = "refused", _("Refused")
        DISCARDED = "discarded", _("Being removed")

    AUDIENCES = [(False, _("Customers and operators")), (True, _("Only operators"))]

    name = models.CharField(_("file"), max_length=255)
    key = models.TextField(editable=False)  # the name, whatever its letter case and accents
    title = models.TextField(_("title"), blank=True)
    file = models.FileField(upload_to=_stored_name, editable=False)
    internal = models.BooleanField(_("who may read it"), choices=AUDIENCES)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.READING)
    progress = models.PositiveSmallIntegerField(default=0)  # per cent
    attempts = models.PositiveSmallIntegerField(default=0)  # at reading it
    warning = models.TextField(_("warning"), blank=True)  # or the cause of a refusal
    pages = models.PositiveIntegerField(_("pages"), null=True, blank=True)
    passage_count = models.PositiveIntegerField(_("passages"), default=0)
    embedded_with = models.CharField(max_length=200, blank=True)  # the model last asked to
    created_at = models.DateTimeField(_("sent at"), default=timezone.now)

    class Meta:
        ordering = ["key", "id"]
        verbose_name = _("document")
        verbose_name_plural = _("documents")
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(status="ready"), name="one_ready_version"
            )
        ]

    def __str__(self) -> str:
        return self.name


class Passage(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="passages", db_index=False)
    position = models.PositiveIntegerField()
    page = models.PositiveIntegerField(null=True)
    heading = models.TextField(blank=True)
    text = models.TextField()
    stems = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document", "position"], name="passage_position")
        ]

    def __str__(self) -> str:
        return self.heading


class VectorBlock(models.Model):
    """The embeddings of consecutive passages, together so that a search reads few rows."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="vectors", db_index=False)
    model = models.CharField(max_length=200)
    start = models.PositiveIntegerField()  # the first passage's position
    passage_ids = models.JSONField()
    vectors = models.BinaryField()  # a row of signed bytes for each passage

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document", "model", "start"], name="vector_block")
        ]

    def __str__(self) -> str:
        return f"{self.document_id}:{self.start}"
