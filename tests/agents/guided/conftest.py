import pytest

from agents.profile import current_profile
from backoffice.company_file import import_company
from tests.agents.guided.chat import Chat

PRINT_SHOP = """
company: {name: Gráfica Fictícia, sells: products}
services:
  - code: cartao
    name: Cartão de visita
    aliases: [cartão]
    turnaround: 2 dias
    pricing: {amount: "89.90", per: 1000, unit: cartões, tiers: [{from: 5000, amount: "74.90"}]}
    parameters: [{key: papel, question: "Qual é o papel?", choices: [fosco, brilho]}]
  - {code: banner, name: Banner, pricing: {amount: "55.00", unit: m², step: "0.01"}}
  - {code: arte, name: Criação da arte, aliases: [arte], price: "R$ 60,00"}
  - {code: fachada, name: Fachada}
adjustments:
  - {code: pix, label: Desconto no Pix, percent: -5, when: O cliente paga por Pix}
  - {code: entrega, label: Entrega, amount: "15.00", free_from: "300.00"}
  - {code: revenda, label: Desconto de revenda, percent: -20, when: O cliente é revendedor}
registration:
  - {key: nome, type: text, label: Nome, question: "Qual é o seu nome?"}
  - {key: email, type: email, label: E-mail, question: "Qual é o seu e-mail?", required: false}
"""


@pytest.fixture
def chat(db):
    """Opens a conversation with the print shop, as it is at that moment."""
    import_company(PRINT_SHOP.encode(), {})
    return lambda **options: Chat(current_profile(), **options)
