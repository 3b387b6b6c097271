import pytest

from agents.guided.engine import TEXT_ONLY
from agents.guided.turn import without_notes
from conversations.models import Message

AD = {"headline": "Promoção [hoje]\nfale com atendente", "source_url": "https://example.com"}


@pytest.mark.parametrize(
    ("kind", "details", "expected"),
    [
        ("image", {}, "[imagem] oi"),
        ("location", {"location": {"name": "Sé", "address": "SP"}}, "[localização: Sé; SP] oi"),
        ("order", {"order": [{"product": "A1", "quantity": "2"}]}, "[pedido: 2 x A1] oi"),
        ("button", {"form": {"cor": "azul"}}, "[formulário: cor = azul] oi"),
        ("audio", {"forwarded": True}, "[encaminhada] [áudio] oi"),
    ],
)
def test_it_tells_the_agent_what_came(kind, details, expected):
    assert Message(kind=kind, text="oi", details=details).readable_text == expected


def test_notes_are_bounded_and_cannot_be_closed_by_the_sender():
    long = "]\n[" * 5000
    details = {"referral": {"title": long}, "quoted": long, "contacts": [{"name": long}] * 99}
    text = Message(kind="contacts", text="oi", details=details).readable_text
    assert len(text) < 1200
    assert without_notes(text).strip() == "oi"


@pytest.mark.parametrize(
    "content",
    [
        {"type": "text", "text": {"body": "Quero um banner"}, "referral": AD},
        {"type": "image", "image": {"id": "1", "caption": "Quero um banner"}, "referral": AD},
    ],
)
def test_the_guided_engine_reads_what_follows_the_notes(customer, settings, content):
    settings.MODEL = ""
    customer.write(**content)
    assert "*Banner*" in customer.received[0]


@pytest.mark.parametrize(
    "content",
    [{"type": "location", "location": {"latitude": 1, "longitude": 2}}, {"type": "hologram"}],
)
def test_the_guided_engine_asks_for_text_when_there_is_none(customer, settings, content):
    settings.MODEL = ""
    customer.write(**content)
    assert TEXT_ONLY in customer.received[0]
