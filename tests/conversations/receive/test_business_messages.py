"""What customers who are businesses themselves send, and other unusual first messages."""

import json

import pytest

from conversations.models import Contact, Message, Session
from tests.support import evolution
from tests.support.evolution import JID, LID, upsert
from tests.support.providers import says

LIST = "1767000000@broadcast"
PIX = {"merchant_name": "Ateliê Exemplo", "key": "pix@example.com", "key_type": "EMAIL"}
CHARGE = {
    "currency": "BRL",
    "total_amount": {"value": 125050, "offset": 100},
    "payment_settings": [{"type": "boleto", "boleto": {"digitable_line": "0339926944"}}],
}


def interactive(parameters, **parts):
    button = {"name": "payment_info", "buttonParamsJson": json.dumps(parameters)}
    return {"nativeFlowMessage": {"buttons": [button]}, **parts}


@pytest.fixture
def deliver(company, providers, work):
    evolution.create_number(providers)
    providers.script(triagem=says(1, "Olá!"))

    def deliver(body):
        evolution.post(body)
        work()
        return Message.objects.filter(author="customer").last()

    return deliver


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        (
            "templateMessage",
            {
                "hydratedTemplate": {
                    "hydratedTitleText": "Cotação",
                    "hydratedContentText": "40 banners",
                    "hydratedButtons": [
                        {"urlButton": {"displayText": "Ver", "url": "https://example.com/c"}}
                    ],
                }
            },
            "Cotação\n40 banners\nVer https://example.com/c",
        ),
        ("templateMessage", {"hydratedFourRowTemplate": {"hydratedContentText": "Oi"}}, "Oi"),
        ("templateMessage", {"interactiveMessageTemplate": {"body": {"text": "Oi"}}}, "Oi"),
        (
            "interactiveMessage",
            interactive({"payment_settings": [{"pix_static_code": PIX}]}),
            "Pix: Ateliê Exemplo pix@example.com",
        ),
        (
            "interactiveMessage",
            interactive(CHARGE, body={"text": "Sua fatura"}),
            "Sua fatura\nBRL 1250.50\nBoleto: 0339926944",
        ),
        (
            "buttonsMessage",
            {"contentText": "Confirma?", "buttons": [{"buttonText": {"displayText": "Sim"}}]},
            "Confirma?\nSim",
        ),
        (
            "listMessage",
            {"description": "Escolha", "sections": [{"rows": [{"title": "Lona"}]}]},
            "Escolha\nLona",
        ),
        (
            "pollCreationMessageV3",
            {"name": "Cor?", "options": [{"optionName": "Azul"}]},
            "Cor?\nAzul",
        ),
    ],
)
def test_it_reads_what_the_customer_saw(deliver, name, content, text):
    message = deliver(upsert({name: content}))
    assert (message.kind, message.text) == ("text", text)


def test_it_keeps_the_file_above_a_template(deliver, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    file = evolution.file_message("documentMessage", "application/pdf", fileName="pedido.pdf")
    template = {"hydratedTemplate": {"hydratedContentText": "Segue o pedido", **file}}
    message = deliver(upsert({"templateMessage": template}))
    assert (message.text, message.attachment.name) == ("Segue o pedido", "pedido.pdf")


@pytest.mark.parametrize("key", [{"participant": JID}, {"participant": LID, "participantAlt": JID}])
def test_it_answers_a_broadcast_list_in_the_senders_own_chat(deliver, providers, key):
    deliver(upsert("Quem faz banner?", LIST, key=key))
    assert evolution.received(providers, JID) == ["Olá!"]


def test_it_ignores_stories_and_the_companys_own_lists(deliver):
    deliver(upsert(jid="status@broadcast", key={"participant": JID}))
    deliver(upsert(jid=LIST, from_me=True, key={"participant": JID}))
    assert not Message.objects.exists()


@pytest.mark.parametrize(
    "first",
    [
        {"from_me": True, "pushName": "Gráfica Exemplo"},
        {"pushName": "Você"},
        {"pushName": JID.partition("@")[0]},
    ],
)
def test_only_the_customers_own_name_is_kept(deliver, first):
    deliver(upsert(**first))
    deliver(upsert(pushName="Rita"))
    assert Contact.objects.get().name == "Rita"


def test_opening_the_chat_starts_nothing(customer):
    customer.write(type="request_welcome")
    assert not Session.objects.exists()


def test_an_unavailable_first_message_is_answered(customer, providers):
    providers.script(triagem=says(1, "Pode repetir?"))
    customer.write(type="unsupported", errors=[{"code": 131060}])
    assert customer.received == ["Pode repetir?"]
