"""A list's column and filter that show a stored code in words."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django_stubs_ext import StrOrPromise

Words = Mapping[str, StrOrPromise]


def worded_column(field: str, heading: StrOrPromise, words: Words) -> Callable[[Model], str]:
    @admin.display(description=heading, ordering=field)
    def column(row: Model) -> str:
        code = getattr(row, field)
        return str(words.get(code, code))

    column.__name__ = f"{field}_in_words"
    return column


def worded_filter(field: str, heading: StrOrPromise, words: Words) -> type[admin.SimpleListFilter]:
    """Codes that share their words are one choice."""

    class WordedFilter(admin.SimpleListFilter):
        title = heading
        parameter_name = field

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            codes = {str(text): code for code, text in words.items()}
            return [(codes[text], text) for text in sorted(codes)]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            if not (chosen := self.value()):
                return queryset
            alike = [code for code, text in words.items() if text == words.get(chosen)]
            return queryset.filter(**{f"{field}__in": alike})

    return WordedFilter
