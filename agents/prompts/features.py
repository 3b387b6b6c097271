"""The parts of the system message that depend on what the company has set up."""

from decimal import Decimal

from agents.codes import Agent, ColetaCode, QualificacaoCode, TriagemCode
from agents.pricing import quantity_text, reais
from agents.profile import Adjustment, Profile
from agents.prompts.markup import render, to_json

_ANSWER_CODES = {
    Agent.TRIAGEM: TriagemCode.GENERAL_QUESTION_ANSWERED,
    Agent.QUALIFICACAO: QualificacaoCode.QUESTION_ANSWERED,
    Agent.COLETA: ColetaCode.QUESTION_ANSWERED,
}


def powers(profile: Profile) -> dict[str, str]:
    quotes = _can_quote(profile)
    limits = [
        "" if quotes else "não fecha orçamento",
        "não agenda",
        "" if profile.lookups else "não consulta pedidos",
    ]
    sums = (
        "Não faça contas: para um total, use {orcamento}, descrito adiante."
        if quotes
        else "A única conta permitida é um preço desses vezes a quantidade que ele informou, na "
        "mesma unidade."
    )
    return {"limits": ", ".join(filter(None, limits)), "sums": sums}


def optional_fields(profile: Profile) -> str:
    return "" if all(field.required for field in profile.fields) else f"{render('optional')}\n"


def items(profile: Profile, agent: Agent) -> str:
    if not _can_quote(profile):
        return render("items") if len(profile.services) > 1 and agent != Agent.TRIAGEM else ""
    listed = "\n".join(map(describe_adjustment, profile.adjustments))
    adjustments = f"\n{render('adjustments', adjustments=listed)}" if listed else ""
    return render("quotes", code=_ANSWER_CODES[agent].value, adjustments=adjustments)


def departments(profile: Profile, agent: Agent) -> str:
    if not profile.departments:
        return ""
    listed = (f"- {to_json(d.code)}: {d.name}. {d.about}".strip() for d in profile.departments)
    also = f", e em s={ColetaCode.CONFIRMATION_OK.value}" if agent == Agent.COLETA else ""
    return render("departments", also=also, departments="\n".join(listed))


def describe_adjustment(adjustment: Adjustment) -> str:
    size = adjustment.percent or adjustment.amount or Decimal(0)
    written = reais(abs(size)) if adjustment.percent is None else f"{quantity_text(abs(size))}%"
    text = f"{adjustment.label}, {'desconto' if size < 0 else 'acréscimo'} de {written}"
    if adjustment.free_from is not None:
        text += f", grátis a partir de {reais(adjustment.free_from)} em itens"
    when = f" Quando: {adjustment.when}" if adjustment.when else ""
    return f"  - {to_json(adjustment.code)}: {text}.{when}"


def context_requests(profile: Profile) -> str:
    """The uses of s=99."""
    sections = [text for text in (_articles(profile), _search(profile), _lookups(profile)) if text]
    if not sections:
        return "## s=99: consultar um documento\nEsta empresa não tem documentos: nunca use s=99."
    return "\n\n".join([*sections, render("context", limit=profile.company.context_requests)])


def _can_quote(profile: Profile) -> bool:
    return profile.large_catalog or any(service.pricing for service in profile.services)


def _articles(profile: Profile) -> str:
    if not profile.knowledge:
        return ""
    first = profile.knowledge[0]
    listed = "\n".join(f"- {to_json(a.code)}: {a.title}" for a in profile.knowledge)
    return render("knowledge", articles=listed, title=first.title, code=to_json(first.code))


def _search(profile: Profile) -> str:
    places = {"documentos": profile.has_documents, "catálogo": profile.large_catalog}
    named = " e ".join(name for name, is_there in places.items() if is_there)
    return render("search", places=named) if named else ""


def _lookups(profile: Profile) -> str:
    if not profile.lookups:
        return ""
    lines = []
    for lookup in profile.lookups:
        lines.append(f"- {to_json(lookup.code)}: {lookup.description}")
        lines += [f"  Argumento {to_json(p.key)}: {p.description}" for p in lookup.parameters]
    first = profile.lookups[0]
    arguments = {parameter.key: "(o que o cliente disse)" for parameter in first.parameters}
    example = to_json({"s": 99, "context_needed": first.code, "arguments": arguments})
    return render("lookups", lookups="\n".join(lines), example=example)
