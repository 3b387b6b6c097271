"""What a customer could say next. The phone offers it, and the opening scenes follow it."""

import re

from django.utils.text import slugify

from agents.profile import current_profile
from agents.validation import invalid_fields
from conversations.models import Session
from conversations.states import State
from demo.simulators.models import Phone

MENU_OPTION = re.compile(r"^\d+\. (.+)$", re.MULTILINE)
OPENINGS = [
    "Olá! Quero um orçamento de sequenciamento Sanger",
    "Onde vocês ficam?",
    "Quero falar com uma pessoa",
]
BY_KEY = {
    "tipo_amostra": ["Solo", "Água"],
    "quantidade": ["12", "48"],
    "organismo": ["Bacillus subtilis"],
    "alvo": ["Salmonella", "Listeria"],
    "instituicao": ["Universidade Exemplo"],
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
    if session is None or not session.is_active:
        return OPENINGS
    if session.state in (State.HANDOFF_PENDING, State.HUMAN):
        return ["Qual é o próximo passo?", "Combinado, agradeço!"]
    if session.pending_subject_change_text:
        return ["Sim", "Não"]
    if session.state == State.QUALIFYING:
        return _about_the_service(session)
    if session.state == State.DATA_COLLECT:
        return _about_the_customer(session, phone.name)
    if session.state == State.CONFIRM:
        return ["Sim, confirmo", "O CEP correto é 80020-000"]
    question = phone.chat.filter(from_business=True).last()
    options = MENU_OPTION.findall(question.text) if question else []
    return options[:5] or OPENINGS


def _about_the_service(session: Session) -> list[str]:
    profile = current_profile()
    service = profile.service(session.service)
    if service is None:
        return [service.name for service in profile.services[:4]]
    for parameter in service.parameters:
        if not session.qualification_data.get(parameter.key):
            return list(parameter.choices) or BY_KEY.get(parameter.key, [])
    return ["Sim"]


def _about_the_customer(session: Session, name: str) -> list[str]:
    by_key = BY_KEY | {"nome": [name]}
    by_type = BY_TYPE | {"email": [f"{slugify(name).replace('-', '.')}@example.com"]}
    if missing := invalid_fields(current_profile().fields, session.cadastral_data):
        return by_type.get(missing[0].type) or by_key.get(missing[0].key, [])
    return ["Sim"]
