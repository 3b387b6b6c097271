import pytest

from core.models import Company
from handoff import access
from handoff.actions import ownership
from handoff.actions.team import transfers
from handoff.ranking import waiting_in_order
from tests.support.teams import department


@pytest.fixture(autouse=True)
def _guided_with_departments(company, providers, settings, ana, bia):
    settings.MODEL = ""
    department("vendas", ana)
    department("financeiro", bia)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Quero falar com um atendente", "pedido_cliente"),
        ("Preciso da segunda via do boleto", "pos_venda"),
    ],
)
def test_ignoring_it_leads_to_the_queue(new_customer, worker, text, reason):
    customer, browsing = new_customer(), new_customer()
    customer.write(text)
    browsing.write("Oi")
    worker.wait(60)
    assert customer.session.state == "TRIAGE"
    worker.wait(70)
    worker.wait(600)

    assert list(waiting_in_order()) == [customer.session]
    assert (customer.session.handoff_reason, customer.session.department) == (reason, None)
    assert customer.received[1:] == [Company.current().text_handoff]


def test_an_answer_without_words_leads_to_the_queue(customer):
    customer.write("Quero falar com um atendente")
    customer.write(type="sticker", sticker={"id": "1", "mime_type": "image/webp"})

    assert list(waiting_in_order()) == [customer.session]


def test_a_returned_conversation_stays_out_of_other_departments_sight(customer, ana, bia):
    customer.write("Quero falar com o financeiro")
    ownership.take_over(customer.session.pk, user=bia)
    transfers.to_bot(customer.session.pk, user=bia)
    customer.write("Quero falar com um atendente")

    assert list(waiting_in_order().filter(department__code="financeiro")) == [customer.session]
    assert not access.sessions(ana)
