from backoffice.models.catalog import PreviewedFile
from backoffice.models.company_file import FileEntry
from backoffice.models.contacts import ContactImport
from backoffice.models.evaluation import Case, Run, Trial
from backoffice.models.gaps import ClosedGap

__all__ = ["Case", "ClosedGap", "ContactImport", "FileEntry", "PreviewedFile", "Run", "Trial"]
