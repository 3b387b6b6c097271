"""The stored catalog, as plain values and as a spreadsheet shows them."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Prefetch, QuerySet

from agents import models, profile
from backoffice.catalog.columns import HEADERS
from backoffice.catalog.prices import price_cells
from backoffice.catalog.questions import write_questions
from backoffice.catalog.values import join_list
from backoffice.tables.cells import tidy

BATCH = 500
PLAIN = ("code", "name", "description", "turnaround", "aliases", "active", "category")
COLUMNS = (*PLAIN, "price", "pricing", "extras")
Values = dict[str, Any]  # one item: its `COLUMNS` and its questions


def stored_services() -> Iterator[Values]:
    return map(values_of, _rows().iterator(BATCH))


def stored_by_code(codes: Iterable[str]) -> dict[str, Values]:
    return {row.code: values_of(row) for row in _rows().filter(code__in=codes)}


def _rows() -> QuerySet[models.Service]:
    asked = Prefetch("parameters", models.Parameter.objects.filter(active=True), "asked")
    return models.Service.objects.only(*COLUMNS).prefetch_related(asked)


def values_of(service: models.Service) -> Values:
    asked = getattr(service, "asked", [])
    questions = [profile.Parameter(p.key, p.question, tuple(p.choices)) for p in asked]
    return {name: getattr(service, name) for name in COLUMNS} | {"questions": questions}


BLANK = values_of(models.Service())


def written(field: str, value: Any) -> str:
    if field == "active":
        return "sim" if value else "não"
    if field == "questions":
        return write_questions(value)
    return tidy(join_list(value) if field == "aliases" else value)


def cells_of(item: Values) -> dict[str, str]:
    """By header, without the extra columns."""
    cells = {field: written(field, item[field]) for field in (*PLAIN, "questions")}
    cells |= price_cells(item["price"], item["pricing"])
    return {header: cells[field] for field, header in HEADERS.items()}
