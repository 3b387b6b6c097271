"""The company as one YAML file. `layout` says which key is which model field."""

from backoffice.company_file.exporting import export_company
from backoffice.company_file.importing import import_company
from backoffice.company_file.problems import InvalidCompanyFile

__all__ = ["InvalidCompanyFile", "export_company", "import_company"]
