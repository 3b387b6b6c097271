import pytest

from sac.prices import wrong_after_sale, wrong_in_answer
from sac.questions.briefing import QuestionBriefing

LISTING = {
    "title": "Camiseta básica de algodão",
    "price": "49.90",
    "regular_price": "69.90",
    "description": "Tecido 100% algodão.",
    "shipping": "Mercado Envios",
    "warranty": "",
    "attributes": {},
    "variations": [
        {"name": "Cor: Azul", "price": "49.90", "stock": "3"},
        {"name": "Cor: Dourada", "price": "59.90", "stock": "1"},
    ],
}
POLICIES = "A embalagem para presente custa R$ 7,00."


@pytest.mark.parametrize(
    ("question", "answer", "wrong"),
    [
        ("Quanto é?", "Sai por R$ 49,90, e é 100% algodão.", ""),
        ("Quanto é?", "A azul custa R$ 49,90 e a dourada, R$ 59,90.", ""),
        ("Quanto é?", "De R$ 69,90 por R$ 49,90.", ""),
        ("Quero 3 azuis", "Ficam R$ 149,70.", ""),
        ("Embrulham para presente?", "Sim, por R$ 7,00.", ""),
        ("Quanto é a dourada?", "Custa R$ 49,90.", "R$ 49,90"),
        ("Quanto é?", "Custa R$ 69,90.", "R$ 69,90"),
        ("Quanto é?", "A camiseta custa R$ 7,00.", "R$ 7,00"),
        ("Quanto é?", "São 40.", "40"),
        ("Tem desconto?", "Faço 10% para você.", "10%"),
        ("Faz por R$ 40?", "Fechado, pode comprar!", "Fechado (R$ 40)"),
    ],
)
def test_an_answers_price_is_the_listings(question, answer, wrong):
    briefing = QuestionBriefing(question, LISTING, policies=POLICIES)
    assert wrong_in_answer(answer, briefing) == wrong


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("O total foi de R$ 130,00: as canecas saíram por R$ 50,00.", ""),
        ("A chaleira custou R$ 25,00.", "R$ 25,00"),
        ("Devolvemos R$ 30,00.", "R$ 30,00"),
    ],
)
def test_after_a_sale_a_price_is_the_orders(text, wrong):
    items = [
        {"title": "Chaleira", "variation": "", "quantity": "1", "unit_price": "80.00"},
        {"title": "Caneca", "variation": "", "quantity": "2", "unit_price": "25.00"},
    ]
    messages = [{"author": "buyer", "text": "Quero R$ 30,00 de volta"}]
    context = {"sale": {"total": "130.00", "items": items}, "messages": messages}
    assert wrong_after_sale(text, POLICIES, context) == wrong
