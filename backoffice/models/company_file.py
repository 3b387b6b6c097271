from django.db import models


class FileEntry(models.Model):
    """A row that a company file created, and that a later file may therefore deactivate."""

    model = models.CharField(max_length=100)  # its label, such as agents.service
    row = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["model", "row"], name="one_file_entry")]

    def __str__(self) -> str:
        return f"{self.model} {self.row}"
