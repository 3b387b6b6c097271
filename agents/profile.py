"""The company's data as one read-only value, so that agents and the dispatcher need no database."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.db.models import Count, OuterRef, Prefetch, QuerySet, Subquery

from agents import models
from agents.lookups.definitions import Lookup
from agents.pricing import Pricing as Pricing
from agents.pricing import Tier as Tier
from agents.pricing import in_force, price_text
from core.hours import Schedule
from core.models import Company
from core.models import Department as DepartmentRow
from core.text import fold

WHOLE_CATALOG = 40  # more items than this are searched, not held
MAX_CATEGORIES = 60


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
    price: str = ""  # as customers read it, with its unit and tiers
    turnaround: str = ""
    parameters: tuple[Parameter, ...] = ()
    category: str = ""
    pricing: Pricing | None = None  # None when no sum can be made of the price
    extras: tuple[tuple[str, str], ...] = ()  # column and text, only those that agents may read


@dataclass(frozen=True)
class Adjustment:
    """Either `percent` or `amount` is set. A negative one is a discount."""

    code: str
    label: str
    percent: Decimal | None = None
    amount: Decimal | None = None
    free_from: Decimal | None = None
    when: str = ""


@dataclass(frozen=True)
class Field:
    key: str
    type: str
    label: str
    question: str
    per_request: bool = False
    required: bool = True


@dataclass(frozen=True)
class Article:
    code: str
    title: str
    content: str
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Department:
    id: int
    code: str
    name: str
    about: str = ""
    schedule: Schedule | None = None  # None when it keeps the company's hours


@dataclass(frozen=True, eq=False)  # hashed by identity, so what derives from it can be cached
class Profile:
    """Active entries only."""

    company: Company
    services: tuple[Service, ...]
    fields: tuple[Field, ...]
    knowledge: tuple[Article, ...]
    instructions: Mapping[str, str] = field(default_factory=dict)  # by agent
    instruction_versions: Mapping[str, str] = field(default_factory=dict)  # "v3" or "draft"
    adjustments: tuple[Adjustment, ...] = ()
    lookups: tuple[Lookup, ...] = ()
    categories: tuple[str, ...] = ()  # the largest first
    agent_columns: tuple[str, ...] = ()  # the extra columns that agents may read
    # If so, `services` is empty, or only what `agents.catalog.narrowed` found.
    large_catalog: bool = False
    has_documents: bool = False  # that customers may be answered from
    departments: tuple[Department, ...] = ()

    def service(self, name: object) -> Service | None:
        """By code, else by name or alias, whatever the case and accents."""
        wanted = fold(str(name or ""))
        by_code = [s for s in self.services if fold(s.code) == wanted]
        found = by_code or [s for s in self.services if wanted in map(fold, (s.name, *s.aliases))]
        return found[0] if len(found) == 1 else next((s for s in found if s.code == name), None)

    def department(self, name: object) -> Department | None:
        """By code, else by name, whatever the case and accents."""
        wanted = fold(str(name or ""))
        by_code = [d for d in self.departments if fold(d.code) == wanted]
        return next(iter(by_code or [d for d in self.departments if fold(d.name) == wanted]), None)

    def schedule_of(self, department_id: int | None) -> Schedule:
        """The department's own hours, else the company's."""
        own = next((d.schedule for d in self.departments if d.id == department_id), None)
        return own or self.company.schedule

    def article(self, code: object) -> Article | None:
        return next((a for a in self.knowledge if fold(a.code) == fold(str(code))), None)


_cached: Profile | None = None


def current_profile() -> Profile:
    """One small query while nothing has changed."""
    return profile_at(Company.objects.order_by("pk").values_list("revision", flat=True).first())


def profile_at(revision: uuid.UUID | None) -> Profile:
    """For a caller that has just read the company's revision along with something else."""
    global _cached
    profile = _cached
    if profile is None or profile.company.revision != revision:
        profile = _cached = _load()
    return profile


def invalidate_profile(**signal: Any) -> None:
    """Make every process reload. Saving a model does it; a bulk `update()` must call it."""
    if not Company.objects.update(revision=uuid.uuid4()):
        Company.objects.get_or_create()


def _load() -> Profile:
    company = Company.current()  # first, so that a change made meanwhile outdates this revision
    services = list(active_services()[: WHOLE_CATALOG + 1])
    large = len(services) > WHOLE_CATALOG
    ticked = models.ExtraColumn.objects.filter(active=True, for_agents=True)
    columns = tuple(ticked.values_list("name", flat=True))
    adjustments = models.Adjustment.objects.filter(active=True)
    fields = models.RegistrationField.objects.filter(active=True)
    articles = models.Article.objects.filter(active=True)
    published = _published_instructions()
    return Profile(
        company,
        () if large else tuple(service_of(row, columns) for row in services),
        tuple(Field(f.key, f.type, f.label, f.question, f.per_request, f.required) for f in fields),
        tuple(Article(a.code, a.title, a.content, tuple(a.aliases)) for a in articles if a.content),
        {row.agent: row.text for row in published},
        {row.agent: f"v{row.number}" for row in published},
        adjustments=tuple(
            Adjustment(a.code, a.label, a.percent, a.amount, a.free_from, a.when)
            for a in adjustments
        ),
        lookups=tuple(row.definition() for row in models.Lookup.objects.filter(active=True)),
        categories=_categories(),
        agent_columns=columns,
        large_catalog=large,
        has_documents=models.Document.objects.filter(status="ready", internal=False).exists(),
        departments=_departments(company),
    )


def _departments(company: Company) -> tuple[Department, ...]:
    def schedule(hours: dict[str, str]) -> Schedule | None:
        own = any(hours.values())
        return Schedule.parse(hours, company.holidays, company.timezone) if own else None

    return tuple(
        Department(row.pk, row.code, row.name, row.about, schedule(row.business_hours))
        for row in DepartmentRow.objects.filter(active=True)
    )


def _categories() -> tuple[str, ...]:
    sizes = models.Service.objects.filter(active=True).exclude(category="").values("category")
    largest = sizes.annotate(size=Count("*")).order_by("-size", "category")[:MAX_CATEGORIES]
    return tuple(row["category"] for row in largest)


def _published_instructions() -> list[models.Instructions]:
    versions = models.Instructions.objects.exclude(number=None)
    newest = versions.filter(agent=OuterRef("agent")).order_by("-number").values("pk")[:1]
    return list(versions.filter(pk=Subquery(newest)))


def active_services() -> QuerySet[models.Service]:
    parameters = Prefetch("parameters", models.Parameter.objects.filter(active=True))
    return models.Service.objects.filter(active=True).defer("words").prefetch_related(parameters)


def service_of(row: models.Service, columns: tuple[str, ...]) -> Service:
    """A row of `active_services`, with these of its extra columns."""
    return Service(
        row.code,
        row.name,
        tuple(row.aliases),
        row.description,
        price_text(row.price, row.pricing),
        row.turnaround,
        tuple(Parameter(p.key, p.question, tuple(p.choices)) for p in row.parameters.all()),
        row.category,
        in_force(row.price, row.pricing),
        tuple((name, row.extras[name]) for name in columns if row.extras.get(name)),
    )
