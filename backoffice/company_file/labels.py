"""The file's `labels`: bare names. Conversations carry them, so a file only ever adds."""

from typing import Any

from django.core.exceptions import ValidationError

from backoffice.company_file.problems import Problems
from backoffice.company_file.reading import escape
from backoffice.company_file.values import texts
from conversations.customers.labels import labels_named
from conversations.models import Label
from core.errors import Invalid

KEY = "labels"


def exported() -> list[str]:
    return [escape(name) for name in Label.objects.values_list("name", flat=True)]


def add(value: Any, problems: Problems) -> None:
    try:
        for name in texts(value or []):
            labels_named([name])
    except ValidationError as error:
        problems.add(KEY, " ".join(error.messages))
    except Invalid as error:
        problems.add(KEY, error.detail)
