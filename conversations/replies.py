"""What customers read when code, not a model, writes. Pure, and always in Portuguese."""

from collections.abc import Iterable
from datetime import datetime

from agents.briefing import Facts
from agents.profile import Field, Parameter, Profile
from agents.validation import masked
from core.hours import WEEKDAYS_PT
from core.models import Company


def question(parameter: Parameter) -> str:
    if not parameter.choices:
        return parameter.question
    choices = (f"{number}. {choice}" for number, choice in enumerate(parameter.choices, 1))
    return "\n".join([parameter.question, *choices])


def summary(facts: Facts, profile: Profile) -> str:
    """From stored values, so that the customer confirms exactly what gets registered."""
    data = facts.cadastral_data
    rows = [(field.label, masked(field.type, data.get(field.key, "—"))) for field in profile.fields]
    if service := profile.service(facts.service):
        rows.insert(0, ("Serviço", describe_request(service.name, facts)))
    lines = "\n".join(f"*{label}:* {value}" for label, value in rows)
    company = profile.company
    return f"{company.text_summary_intro}\n\n{lines}\n\n{company.text_summary_question}"


def describe_request(service_name: str, facts: Facts) -> str:
    data = facts.qualification_data
    details = "; ".join(f"{key.replace('_', ' ')}: {_spoken(data[key])}" for key in sorted(data))
    return f"{service_name} ({details})" if details else service_name


def invalid_fields(fields: Iterable[Field], profile: Profile) -> str:
    labels = ", ".join(field.label for field in fields)
    template = profile.company.text_invalid_fields
    return (
        template.replace("{fields}", labels) if "{fields}" in template else f"{template} {labels}"
    )


def handoff(company: Company, now: datetime, agent_text: str = "") -> str:
    text, schedule = agent_text or company.text_handoff, company.schedule
    opening = schedule.next_opening(now)
    if opening is None or opening == now:
        return text
    when = _when(opening.astimezone(schedule.zone), now.astimezone(schedule.zone))
    return f"{text}\n\n{company.text_after_hours.replace('{when}', when)}"


def _when(opening: datetime, now: datetime) -> str:
    days = (opening.date() - now.date()).days
    day = {0: "hoje", 1: "amanhã"}.get(
        days
    ) or f"{WEEKDAYS_PT[opening.weekday()]} ({opening:%d/%m})"
    return f"{day}, às {opening.hour}h{opening.minute:02}".removesuffix("00")


def _spoken(value: object) -> str:
    if isinstance(value, bool):
        return "sim" if value else "não"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
