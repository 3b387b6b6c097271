"""The stored catalog, as plain values and as a spreadsheet shows them."""

from typing import Any

from django.db.models import Prefetch

from agents import models, profile
from backoffice.catalog.columns import HEADERS
from backoffice.catalog.questions import write_questions
from backoffice.catalog.sheets import tidy
from backoffice.catalog.values import join_list

Values = dict[str, Any]  # one service, by the fields of `columns.HEADERS`


def stored_services() -> list[Values]:
    asked = Prefetch("parameters", models.Parameter.objects.filter(active=True))
    return [values_of(service) for service in models.Service.objects.prefetch_related(asked)]


def values_of(service: models.Service) -> Values:
    parameters = service.parameters.all() if service.pk else []
    questions = [profile.Parameter(p.key, p.question, tuple(p.choices)) for p in parameters]
    return {f: questions if f == "questions" else getattr(service, f) for f in HEADERS}


def written(field: str, value: Any) -> str:
    if field == "active":
        return "sim" if value else "não"
    if field == "questions":
        return write_questions(value)
    return tidy(join_list(value) if field == "aliases" else value)
