"""What a customer could say next. The phone offers it, and the opening scenes follow it."""

import re

from django.utils.text import slugify

from agents.catalog import service_named
from agents.guided.ordering.quoting import OFFER
from agents.profile import current_profile
from agents.validation import invalid_fields
from conversations.briefings import facts_of
from conversations.models import Session
from conversations.states import State
from demo.simulators import erp
from demo.simulators.models import Phone

MENU_OPTION = re.compile(r"^\d+\. (.+)$", re.MULTILINE)
OPENINGS = [
    "Olá! Quero um orçamento de sequenciamento Sanger",
    "Quanto fica 12 reações de Sanger e 2 primers?",
    "Por quanto tempo guardam as amostras?",
    "Como está o meu pedido {order}?",
    "Quero falar com uma pessoa",
]
BY_KEY = {
    "tipo_amostra": ["Solo", "Água"],
    "quantidade": ["12", "48"],
    "organismo": ["Bacillus subtilis"],
    "alvo": ["Salmonella", "Listeria"],
    "instituicao": ["Universidade Exemplo"],
    "projeto": ["2026/00123-4"],
    "endereco": ["Rua do Exemplo, 123"],
    "cidade": ["Curitiba"],
    "descricao_solicitacao": ["Análise das amostras do meu projeto de mestrado"],
}
BY_TYPE = {
    "cpf_cnpj": ["123.456.789-09", "11.222.333/0001-81"],
    "cep": ["80010-000"],
    "phone": ["(41) 99000-0000"],
}


def next_lines(session: Session | None, phone: Phone) -> list[str]:
    """The first one moves the conversation forward. Empty when the demo knows no answer."""
    openings = [line.format(order=erp.order_number(phone.wa_id)) for line in OPENINGS]
    if session is None or not session.is_active:
        return openings
    bubble = phone.chat.filter(from_business=True).last()
    asked = bubble.text if bubble else ""
    options = MENU_OPTION.findall(asked)[:5]
    if session.state in (State.HANDOFF_PENDING, State.HUMAN):
        return ["Qual é o próximo passo?", "Combinado, agradeço!"]
    if session.pending_subject_change_text:
        return ["Sim", "Não"]
    if session.state == State.QUALIFYING:
        return options or _about_the_service(session)
    if session.state == State.DATA_COLLECT:
        return _about_the_customer(session, phone.name, asked)
    if session.state == State.CONFIRM:
        return ["Sim, confirmo", "O CEP correto é 80020-000"]
    if asked.endswith(OFFER):
        return ["Sim", "Faz por 500?"]
    unsaid = [line for line in openings if not phone.chat.filter(text=line).exists()]
    return options if options and len(unsaid) == len(openings) else unsaid


def _about_the_service(session: Session) -> list[str]:
    profile = current_profile()
    if not session.service:
        return [service.name for service in profile.services[:4]] or list(profile.categories[:4])
    for item in facts_of(session).all_items:
        service = service_named(profile, item["servico"])
        for parameter in service.parameters if service else ():
            if not item["qualification_data"].get(parameter.key):
                return list(parameter.choices) or BY_KEY.get(parameter.key, [])
    return ["Sim"]


def _about_the_customer(session: Session, name: str, asked: str) -> list[str]:
    optional = (field for field in current_profile().fields if not field.required)
    if field := next((field for field in optional if field.question in asked), None):
        return ["Pular", *BY_KEY.get(field.key, [])]
    by_key = BY_KEY | {"nome": [name]}
    by_type = BY_TYPE | {"email": [f"{slugify(name).replace('-', '.')}@example.com"]}
    if missing := invalid_fields(current_profile().fields, session.cadastral_data):
        return by_type.get(missing[0].type) or by_key.get(missing[0].key, [])
    return ["Sim"]
