"""The system message: the same bytes for every turn and customer, so providers can cache it."""

from dataclasses import replace
from functools import lru_cache

from agents.codes import UNKNOWN_SEGMENT, Agent, ColetaCode, QualificacaoCode, TriagemCode
from agents.profile import Field, Profile
from agents.prompts import features
from agents.prompts.catalog import describe_catalog
from agents.prompts.examples import example_values
from agents.prompts.instructions import versioned, with_instructions
from agents.prompts.markup import fingerprint, render, to_json
from core.hours import WEEKDAYS, WEEKDAYS_PT
from core.models import Company

_HANDOFF_CODES = {
    Agent.TRIAGEM: TriagemCode.HANDOFF,
    Agent.QUALIFICACAO: QualificacaoCode.HANDOFF,
    Agent.COLETA: ColetaCode.HANDOFF,
}
_FORMATS = {
    "email": "e-mail",
    "phone": "telefone com DDD",
    "cpf_cnpj": "CPF ou CNPJ, que pode ter letras",
    "cep": "CEP de 8 dígitos",
}


@lru_cache(maxsize=48)
def system_prompt(profile: Profile, agent: Agent, number_instructions: str = "") -> str:
    company = profile.company
    if profile.large_catalog:  # the items that one conversation found are no part of the prefix
        profile = replace(profile, services=())
    examples = example_values(profile)
    sections = [
        render("common", company=company.name, **features.powers(profile)),
        describe_company(profile),
        render(
            agent.value,
            segments=_segments(company),
            intents=", ".join(map(to_json, company.intents)),
            fields="\n".join(map(_field, profile.fields)) or "Nenhum: use s=2 de imediato.",
            optional=features.optional_fields(profile),
            **examples,
        ),
        render(
            "handoff",
            code=_HANDOFF_CODES[agent].value,
            rules=_handoff_rules(company),
            unless_looked_up=", se nenhuma consulta (s=99) responde" if profile.lookups else "",
        ),
        features.departments(profile, agent),
        render("subject_change"),
        features.context_requests(profile),
        features.items(profile, agent),
        render("extras"),
    ]
    rules = "\n\n".join(section.strip() for section in sections if section)
    return with_instructions(rules, profile, agent, "contract_whatsapp", number_instructions)


@lru_cache(maxsize=48)
def prompt_version(profile: Profile, agent: Agent, number_instructions: str = "") -> str:
    """Changes with the prompt files and the company's data, and names the instructions in use."""
    return versioned(
        fingerprint(system_prompt(profile, agent, number_instructions)), profile, agent
    )


def describe_company(profile: Profile) -> str:
    company = profile.company
    return render(
        "company",
        company=company.name,
        about=company.about,
        hours=_hours(company),
        catalog=describe_catalog(profile),
    )


def _hours(company: Company) -> str:
    days = zip(WEEKDAYS_PT, (company.business_hours.get(day) for day in WEEKDAYS), strict=True)
    if not any(company.business_hours.values()):
        return "todos os dias, a qualquer hora"
    return "; ".join(f"{name} {spans or 'fechado'}" for name, spans in days)


def _field(field: Field) -> str:
    kind = _FORMATS.get(field.type, "texto")
    need = "obrigatório" if field.required else "opcional"
    return f"- {to_json(field.key)}: {field.label} ({kind}, {need}). Pergunta: {field.question}"


def _segments(company: Company) -> str:
    if not company.segments:
        return 'Esta empresa não usa segmentos: não pergunte e não envie "segment".'
    segments = ", ".join(map(to_json, company.segments))
    return render("segments", segments=segments, unknown=to_json(UNKNOWN_SEGMENT))


def _handoff_rules(company: Company) -> str:
    rules = sorted(company.handoff_rules.items())  # databases differ in the order of JSON keys
    return "".join(f"\n- {to_json(reason)} (regra da empresa): {rule}" for reason, rule in rules)
