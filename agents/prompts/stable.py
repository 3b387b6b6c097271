"""The system message: the same bytes for every turn and customer, so providers can cache it."""

from functools import lru_cache

from agents.codes import Agent, ColetaCode, QualificacaoCode, TriagemCode
from agents.profile import Field, Profile, Service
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


@lru_cache(maxsize=12)
def system_prompt(profile: Profile, agent: Agent) -> str:
    company = profile.company
    examples = example_values(profile)
    sections = [
        render("common", company=company.name),
        describe_company(profile),
        render(
            agent.value,
            segments=_segments(company),
            intents=", ".join(map(to_json, company.intents)),
            fields="\n".join(map(_field, profile.fields)) or "Nenhum: use s=2 de imediato.",
            **examples,
        ),
        render("handoff", code=_HANDOFF_CODES[agent].value, rules=_handoff_rules(company)),
        render("subject_change"),
        _knowledge(profile),
    ]
    rules = "\n\n".join(section.strip() for section in sections)
    return with_instructions(rules, profile, agent, "contract_whatsapp")


@lru_cache(maxsize=12)
def prompt_version(profile: Profile, agent: Agent) -> str:
    """Changes with the prompt files and the company's data, and names the instructions in use."""
    return versioned(fingerprint(system_prompt(profile, agent)), profile, agent)


def describe_company(profile: Profile) -> str:
    company = profile.company
    return render(
        "company",
        company=company.name,
        about=company.about,
        hours=_hours(company),
        catalog="\n".join(map(_service, profile.services)) or "Nenhum serviço cadastrado.",
    )


def _hours(company: Company) -> str:
    days = zip(WEEKDAYS_PT, (company.business_hours.get(day) for day in WEEKDAYS), strict=True)
    if not any(company.business_hours.values()):
        return "todos os dias, a qualquer hora"
    return "; ".join(f"{name} {spans or 'fechado'}" for name, spans in days)


def _service(service: Service) -> str:
    details = {
        "Descrição": service.description,
        "Também chamado de": ", ".join(service.aliases),
        "Preço": service.price or "não informado",
        "Prazo": service.turnaround or "não informado",
    }
    lines = [f"- {service.name} (código {to_json(service.code)})"]
    lines += [f"  {label}: {value}" for label, value in details.items() if value]
    for parameter in service.parameters:
        choices = f" Opções: {'; '.join(parameter.choices)}." if parameter.choices else ""
        lines.append(f"  Parâmetro {to_json(parameter.key)}: {parameter.question}{choices}")
    return "\n".join(lines)


def _field(field: Field) -> str:
    kind = _FORMATS.get(field.type, "texto")
    return f"- {to_json(field.key)}: {field.label} ({kind}). Pergunta: {field.question}"


def _segments(company: Company) -> str:
    if not company.segments:
        return 'Esta empresa não usa segmentos: não pergunte e não envie "segment".'
    return render("segments", segments=", ".join(map(to_json, company.segments)))


def _handoff_rules(company: Company) -> str:
    rules = sorted(company.handoff_rules.items())  # databases differ in the order of JSON keys
    return "".join(f"\n- {to_json(reason)} (regra da empresa): {rule}" for reason, rule in rules)


def _knowledge(profile: Profile) -> str:
    if not profile.knowledge:
        return "## s=99: consultar um documento\nEsta empresa não tem documentos: nunca use s=99."
    first = profile.knowledge[0]
    return render(
        "knowledge",
        articles="\n".join(f"- {to_json(a.code)}: {a.title}" for a in profile.knowledge),
        limit=profile.company.context_requests,
        title=first.title,
        code=to_json(first.code),
    )
