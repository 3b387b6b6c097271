"""A service's questions in one cell, one a line: `Qual papel? [fosco | kraft] {papel}`."""

import re
from collections.abc import Iterable
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from agents import models
from agents.profile import Parameter
from backoffice.catalog.values import join_list, slug, split_list
from backoffice.tables.cells import tidy
from core.text import fold

_LINE = re.compile(r"([^][{}|]+)(?:\[([^][]*)\])?\s*(?:\{([^{}]*)\})?")


def write_questions(questions: Iterable[Parameter]) -> str:
    return "\n".join(map(_line, questions))


def _line(question: Parameter) -> str:
    choices = f"[{join_list(question.choices)}]" if question.choices else ""
    return " ".join(tidy(f"{question.question} {choices} {{{question.key}}}").split())


def read_questions(text: str, stored: list[Parameter]) -> list[Parameter]:
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    # An untouched line is its stored question, even one that has brackets of its own.
    untouched = {_line(question): question for question in stored}
    questions = [untouched.get(line) or _parse(line, stored) for line in lines]
    keys = [question.key for question in questions]
    for line, key in zip(lines, keys, strict=True):
        if keys.count(key) > 1:
            message = _("“%s” has the same key as another question. End it with its own {key}.")
            raise ValidationError(message % line)
    return questions


def _parse(line: str, stored: list[Parameter]) -> Parameter:
    if not (match := _LINE.fullmatch(line)) or re.search(r"\?\s*;", match[1]):
        message = _("Write one question a line, like “Qual papel? [fosco | kraft]”. Check “%s”.")
        raise ValidationError(message % line)
    text = match[1].strip()
    question = Parameter((match[3] or "").strip(), text, tuple(split_list(match[2] or "")))
    if not question.key:
        same = (old.key for old in stored if fold(old.question) == fold(text))
        question = replace(question, key=next(same, slug(text, 64)))
    try:
        models.Parameter(key=question.key, question=text).clean_fields(exclude={"service"})
    except ValidationError as error:
        raise ValidationError(f"{{{question.key}}}: {' '.join(error.messages)}") from None
    return question
