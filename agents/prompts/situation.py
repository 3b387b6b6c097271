"""The part of a prompt that changes every turn: the clock, what is known and what is missing."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime

from agents.briefing import Briefing, Facts, Returning
from agents.codes import Agent
from agents.prices.quotes import Quote
from agents.prices.wording import quote_text
from agents.profile import Field
from agents.prompts.findings import describe_findings
from agents.prompts.markup import MAX_DATA, data, is_given, quote
from agents.validation import invalid_fields
from core.hours import WEEKDAYS_PT


def describe_situation(briefing: Briefing) -> str:
    return "\n".join(_lines(briefing))


def known(facts: Facts, *, registration: bool) -> Iterator[str]:
    items = facts.all_items
    is_listed = len(items) > 1 or any(item["quantidade"] for item in items)
    request = {
        "segment": facts.segment,
        "intent": facts.intent,
        "empresa_detectada": facts.empresa_detectada,
        "servico": "" if is_listed else facts.service,
        "items": [_given(item) for item in items] if is_listed else [],
        "adjustments": list(facts.adjustments),
    }
    yield f"Já se sabe do pedido: {data(request)}"
    if facts.qualification_data and not is_listed:
        yield f"Parâmetros já informados: {data(facts.qualification_data)}"
    if facts.quote:
        text = quote("dados", quote_text(Quote.from_json(facts.quote)), MAX_DATA)
        yield f"Orçamento calculado: {text}"
    if facts.quote_edited:
        yield "Um atendente ajustou este orçamento: só uma pessoa pode mudar itens ou ajustes."
    if registration:
        yield f"Cadastro guardado: {data(facts.cadastral_data)}"


def _given(item: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in item.items() if is_given(value)}


def _lines(briefing: Briefing) -> Iterator[str]:
    facts = briefing.facts
    yield _clock(briefing)
    if briefing.customer_name:
        yield f"Nome do perfil (pode ser apelido): {quote('dados', briefing.customer_name, 100)}"
    if briefing.returning:
        yield from _returning(briefing.returning, briefing.agent)
    for notice in briefing.notices:
        yield f"Aviso que a empresa enviou a este cliente: {quote('dados', notice, 1000)}"
    yield from known(facts, registration=briefing.agent is Agent.COLETA)
    if briefing.agent is Agent.QUALIFICACAO:
        yield _missing_parameters(briefing)
    elif briefing.agent is Agent.COLETA:
        yield from _registration(briefing)
    if briefing.changed_subject:
        yield "O cliente acaba de trocar de pedido, no meio da conversa: não cumprimente."
    elif not briefing.history:
        yield "Ninguém respondeu ainda nesta conversa: comece com um cumprimento breve."
    if briefing.just_arrived:
        yield (
            "Você acaba de assumir: a mensagem abaixo não responde a uma pergunta sua e não é "
            "troca de assunto. Aproveite o que o cliente já disse, nela e antes, e responda a "
            "qualquer dúvida dela, pois só o seu texto será enviado."
        )
    if facts.pending_subject_change_text:
        yield (
            f"Troca de assunto pendente: {quote('dados', facts.pending_subject_change_text)} "
            "Se o cliente confirmar a troca, use s=98; se não, continue o assunto atual."
        )
    if briefing.old_press:
        yield "O cliente tocou num botão de uma mensagem antiga: isso não confirma nada."
    elif briefing.history and (options := briefing.history[-1].options):
        numbered = {str(place): option for place, option in enumerate(options, 1)}
        yield f"Se ele responder com o número de uma opção: {data(numbered)}"
    yield from describe_findings(briefing)


def _clock(briefing: Briefing) -> str:
    schedule = briefing.profile.schedule_of(briefing.department_id)
    now = briefing.now.astimezone(schedule.zone)
    opening = schedule.next_opening(now)
    if opening == now:
        return f"Agora: {_moment(now)}. A equipe está em horário de atendimento."
    back = f" e volta {_moment(opening)}" if opening else ""
    return f"Agora: {_moment(now)}. A equipe está fora do horário de atendimento{back}."


def _moment(when: datetime) -> str:
    return f"{WEEKDAYS_PT[when.weekday()]}, {when:%d/%m/%Y, %H:%M}"


def _returning(returning: Returning, agent: Agent) -> Iterator[str]:
    if returning.summary:
        yield f"Resumo do atendimento anterior: {quote('dados', returning.summary, 1500)}"
    if returning.operator_message:
        last = {"atendente": returning.operator, "mensagem": returning.operator_message}
        yield f"Última mensagem de um atendente nele: {data(last)}"
    if returning.registration and agent is Agent.COLETA:
        yield "A empresa já tem dados deste cliente: não pergunte de novo o que está guardado."


def _missing_parameters(briefing: Briefing) -> str:
    items, missing = briefing.facts.all_items, []
    if not briefing.profile.service(briefing.facts.service):
        return "Falta registrar o serviço e os parâmetros dele."
    for item in items:
        if service := briefing.profile.service(item["servico"]):
            given = item["qualification_data"]
            keys = [p.key for p in service.parameters if not is_given(given.get(p.key))]
            if service.pricing and not item["quantidade"]:
                keys.append('a "quantidade" em "items"')
            missing += [f"{key} (de {service.code})" if len(items) > 1 else key for key in keys]
    return f"Parâmetros que faltavam antes desta mensagem: {', '.join(missing) or 'nenhum'}."


def _registration(briefing: Briefing) -> Iterator[str]:
    stored = briefing.facts.cadastral_data
    wanted = invalid_fields(briefing.profile.fields, stored)
    missing = [field for field in wanted if not stored.get(field.key)]
    yield f"Campos que faltavam antes desta mensagem: {_names(missing) or 'nenhum'}."
    if invalid := [field for field in wanted if field not in missing]:
        yield f"Campos guardados com valor inválido, a pedir de novo: {_names(invalid)}."
    optional = [f for f in briefing.profile.fields if not f.required and f.key not in stored]
    if optional and not briefing.confirming:
        yield f"Opcionais em branco (uma vez antes do resumo, se couber): {_names(optional)}."
    if briefing.confirming:
        yield "Fase: confirmação. O cliente já viu o resumo; não use s=2."
    elif not wanted:
        yield (
            "Cadastro completo. Se o histórico ainda não mostra o resumo, apresente-o com s=2; "
            "se mostra, falta só a confirmação."
        )
    else:
        yield "Fase: coleta."


def _names(fields: Iterable[Field]) -> str:
    return ", ".join(field.key for field in fields)
