"""What customers read when code, not a model, writes. Pure, and always in Portuguese."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal

from agents import validation
from agents.briefing import Facts
from agents.prices.quotes import Quote
from agents.prices.wording import quote_text
from agents.pricing import quantity_text
from agents.profile import Field, Parameter, Profile, Service
from agents.validation import PROBLEMS, masked
from core.hours import WEEKDAYS_PT, Schedule
from core.models import Company

QUOTE_CHANGED = "O orçamento mudou desde que você o viu."


def question(parameter: Parameter, about: Service | None = None) -> str:
    return f"*{about.name}:* {parameter.question}" if about else parameter.question


def summary(facts: Facts, profile: Profile) -> str:
    """From stored values, so that the customer confirms exactly what gets registered."""
    data, company = facts.cadastral_data, profile.company
    shown = (field for field in profile.fields if field.required or field.key in data)
    registration = [(f"{f.label}:", masked(f.type, data.get(f.key, "—"))) for f in shown]
    blocks = [_rows([*_item_rows(facts, profile), *registration])]
    if facts.quote:
        blocks.append(quote_text(Quote.from_json(facts.quote)))
    invalid = validation.invalid_fields(profile.fields, data)
    ending = invalid_fields(invalid, facts, profile) if invalid else company.text_summary_question
    return "\n\n".join(filter(None, [company.text_summary_intro, *blocks, ending]))


def request_details(facts: Facts, profile: Profile) -> list[tuple[str, str]]:
    """Those of the first item."""
    return item_details(profile.service(facts.service), facts.qualification_data)


def item_details(service: Service | None, data: Mapping[str, object]) -> list[tuple[str, str]]:
    """Each answer under the catalog's question; then what an agent noted beyond the catalog."""
    labels = {p.key: _as_label(p.question) for p in (service.parameters if service else ())}
    labels |= {key: _as_label(key.replace("_", " ")) for key in sorted(data) if key not in labels}
    return [(label, _spoken(data[key])) for key, label in labels.items() if key in data]


def describe_request(facts: Facts, profile: Profile) -> str:
    described = []
    for item in facts.all_items:
        service = profile.service(item["servico"])
        name = service.name if service else item["servico"]
        if quantity := item["quantidade"]:
            unit = service.pricing.unit if service and service.pricing else ""
            name = f"{quantity_text(Decimal(str(quantity)))} {f'{unit} de' if unit else '×'} {name}"
        details = "; ".join(map(" ".join, item_details(service, item["qualification_data"])))
        described.append(f"{name} ({details})" if details else name)
    return " + ".join(described)


def invalid_optional(field: Field) -> str:
    problem = PROBLEMS.get(field.type, "")
    return f"{problem} Pode me enviar de novo? Se preferir, seguimos sem esse dado.".strip()


def invalid_fields(fields: Sequence[Field], facts: Facts, profile: Profile) -> str:
    given = (field for field in fields if facts.cadastral_data.get(field.key))
    problems = dict.fromkeys(PROBLEMS[field.type] for field in given if field.type in PROBLEMS)
    labels = ", ".join(field.label for field in fields)
    template = profile.company.text_invalid_fields
    request = (
        template.replace("{fields}", labels) if "{fields}" in template else f"{template} {labels}"
    )
    return " ".join([*problems, request])


def handoff(
    company: Company, now: datetime, agent_text: str = "", schedule: Schedule | None = None
) -> str:
    """`schedule` is that of the department, if the conversation has one."""
    text, schedule = agent_text or company.text_handoff, schedule or company.schedule
    opening = schedule.next_opening(now)
    if opening is None or opening == now:
        return text
    when = _when(opening.astimezone(schedule.zone), now.astimezone(schedule.zone))
    return f"{text}\n\n{company.text_after_hours.replace('{when}', when)}"


def _item_rows(facts: Facts, profile: Profile) -> Iterator[tuple[str, str]]:
    """What the quote's own lines do not say."""
    for item in facts.all_items:
        if not (service := profile.service(item["servico"])):
            continue
        details = item_details(service, item["qualification_data"])
        if details or not facts.quote:
            yield f"{profile.company.item_word.capitalize()}:", service.name
            yield from details
        if service.pricing and not facts.quote:  # no quantity is known, so there is no sum
            yield "Preço:", service.price


def _rows(rows: Sequence[tuple[str, str]]) -> str:
    return "\n".join(f"*{label}* {value}" for label, value in rows)


def _when(opening: datetime, now: datetime) -> str:
    days = (opening.date() - now.date()).days
    day = {0: "hoje", 1: "amanhã"}.get(
        days
    ) or f"{WEEKDAYS_PT[opening.weekday()]} ({opening:%d/%m})"
    return f"{day}, às {opening.hour}h{opening.minute:02}".removesuffix("00")


def _as_label(question: str) -> str:
    """Without what follows the question mark, such as examples."""
    asked, mark, _ = " ".join(question.replace("*", "").split()).partition("?")
    return f"{asked[:1].upper()}{asked[1:].rstrip('.: ')}{mark or ':'}"


def _spoken(value: object) -> str:
    if isinstance(value, bool):
        return "sim" if value else "não"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
