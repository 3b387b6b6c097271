"""The company's data as one read-only value, so that agents and the dispatcher need no database."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery

from agents import models
from core import compiled
from core.models import Company
from core.text import fold


@dataclass(frozen=True)
class Parameter:
    key: str
    question: str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Service:
    code: str
    name: str
    aliases: tuple[str, ...] = ()
    description: str = ""
    price: str = ""
    turnaround: str = ""
    parameters: tuple[Parameter, ...] = ()


@dataclass(frozen=True)
class Field:
    key: str
    type: str
    label: str
    question: str
    per_request: bool = False


@dataclass(frozen=True)
class Article:
    code: str
    title: str
    content: str
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)  # hashed by identity, so what derives from it can be cached
class Profile:
    """Active entries only."""

    company: Company
    services: tuple[Service, ...]
    fields: tuple[Field, ...]
    knowledge: tuple[Article, ...]
    instructions: Mapping[str, str] = field(default_factory=dict)  # by agent
    instruction_versions: Mapping[str, str] = field(default_factory=dict)  # "v3" or "draft"

    def service(self, name: object) -> Service | None:
        """By code, else by name or alias, whatever the case and accents."""
        wanted = fold(str(name or ""))
        by_code = [s for s in self.services if fold(s.code) == wanted]
        found = by_code or [s for s in self.services if wanted in map(fold, (s.name, *s.aliases))]
        return found[0] if len(found) == 1 else next((s for s in found if s.code == name), None)

    def article(self, code: object) -> Article | None:
        return next((a for a in self.knowledge if fold(a.code) == fold(str(code))), None)


_cached: Profile | None = None


def current_profile() -> Profile:
    """One small query while nothing has changed."""
    global _cached
    profile = _cached
    if profile is None or (profile.company.revision,) != _revision():
        profile = _cached = _load()
    return profile


@compiled.first
def _revision() -> QuerySet[Company, tuple[uuid.UUID]]:
    return Company.objects.order_by("pk").values_list("revision")


def invalidate_profile(**signal: Any) -> None:
    """Make every process reload. Saving a model does it; a bulk `update()` must call it."""
    if not Company.objects.update(revision=uuid.uuid4()):
        Company.objects.get_or_create()


def _load() -> Profile:
    company = Company.current()  # first, so that a change made meanwhile outdates this revision
    parameters = Prefetch("parameters", models.Parameter.objects.filter(active=True))
    services = models.Service.objects.filter(active=True).prefetch_related(parameters)
    fields = models.RegistrationField.objects.filter(active=True)
    articles = models.Article.objects.filter(active=True)
    published = _published_instructions()
    return Profile(
        company,
        tuple(map(_service, services)),
        tuple(Field(f.key, f.type, f.label, f.question, f.per_request) for f in fields),
        tuple(Article(a.code, a.title, a.content, tuple(a.aliases)) for a in articles if a.content),
        {row.agent: row.text for row in published},
        {row.agent: f"v{row.number}" for row in published},
    )


def _published_instructions() -> list[models.Instructions]:
    versions = models.Instructions.objects.exclude(number=None)
    newest = versions.filter(agent=OuterRef("agent")).order_by("-number").values("pk")[:1]
    return list(versions.filter(pk=Subquery(newest)))


def _service(row: models.Service) -> Service:
    parameters = tuple(Parameter(p.key, p.question, tuple(p.choices)) for p in row.parameters.all())
    aliases = tuple(row.aliases)
    return Service(
        row.code, row.name, aliases, row.description, row.price, row.turnaround, parameters
    )
