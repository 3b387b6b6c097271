import pytest
from django.db import transaction
from django.utils import timezone

from agents.guided.engine import TEXT_ONLY
from agents.guided.turn import without_notes
from conversations.models import Message, Number
from conversations.receive import inbound
from conversations.whatsapp.events import Incoming
from core.models import Company
from tests.support.changes import write_with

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


def test_the_guided_engine_reads_an_ads_first_message_and_not_the_ad(customer, settings):
    settings.MODEL = ""
    write_with(customer, "Quero um banner", referral=AD)
    assert "pedido de *Banner em lona*" in customer.received[0]


@pytest.mark.parametrize("kind", ["audio", "image"])
def test_the_guided_engine_reads_a_transcript_or_a_caption(customer, settings, work, kind):
    settings.MODEL = ""
    event = Incoming("A", (customer.phone,), kind, "Quero um banner", details={"forwarded": True})
    with transaction.atomic():
        inbound.receive(
            Number.objects.get(instance="principal"), event, Company.current(), timezone.now()
        )
    work()
    assert "pedido de *Banner em lona*" in customer.received[0]


@pytest.mark.parametrize(
    "content",
    [{"type": "location", "location": {"latitude": 1, "longitude": 2}}, {"type": "hologram"}],
)
def test_the_guided_engine_asks_for_text_when_there_is_none(customer, settings, content):
    settings.MODEL = ""
    customer.write(**content)
    assert TEXT_ONLY in customer.received[0]
