from datetime import timedelta

import pypdfium2
import pytest
from django.utils import timezone

from agents.models import Service
from conversations.models import Attachment, Message, Session
from core.models import AuditEntry
from handoff.sales import queueing
from tests.support.api import error_of
from tests.support.company import REGISTRATION, set_policy
from tests.support.quotes import ORDER, change, quoted
from tests.support.sales import Crm, Erp


def send(api, session, version=None, key="one", **body):
    path = f"sessions/{session.pk}/quote/"
    body["version"] = version or api("GET", path).json()["version"]
    return api("POST", f"{path}send/", body, **{"Idempotency-Key": key})


def pages(content):
    texts = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content))
    return [" ".join(text.split()) for text in texts]


@pytest.mark.parametrize("kind", ["text", "pdf"])
def test_it_sends_once_and_only_what_was_seen(api, session, kind):
    seen = api("GET", f"sessions/{session.pk}/quote/").json()["version"]
    first = send(api, session, seen, format=kind)
    change(api, session, discount_percent=10)
    assert send(api, session, seen, format=kind).json() == first.json()
    assert error_of(send(api, session, seen, "two", format=kind)) == (409, "quote_changed")
    message = Message.objects.get(author="operator")
    text = message.text if kind == "text" else pages(message.attachment.file.read())[0]
    assert ("Lona impressa" in text, "R$ 337,40" in text) == (True, True)
    assert AuditEntry.objects.get(action="QUOTE_SENT").data == {"amount": "337.40"}


def test_a_closed_window_leaves_no_trace_of_a_send(api, session):
    Session.objects.update(customer_wrote_at=timezone.now() - timedelta(days=2))
    assert error_of(send(api, session, format="pdf")) == (409, "window_closed")
    assert not Attachment.objects.exists()
    assert not AuditEntry.objects.filter(action="QUOTE_SENT").exists()


def test_the_pdf_keeps_text_as_text_over_many_pages(api, session):
    set_policy(name="Ação & <b>Cia</b> 🌸")
    Service.objects.create(code="x", name='<img src="nada.png"/> Pão', price="R$ 1,00")
    long = {f"nota{n}": "palavra " * 200 for n in range(8)}
    items = [{"servico": "x", "quantidade": n + 1} for n in range(49)]
    change(api, session, [*items, ORDER[0] | {"qualification_data": long}])
    first, *_, last = every = pages(api("GET", f"sessions/{session.pk}/quote/pdf/").content)
    assert "Ação & <b>Cia</b> Orçamento" in first
    assert " ".join(every).count('<img src="nada.png"/> Pão') == 49
    assert " ".join(every).count("palavra") == 1600
    assert "Total R$ 1.314,90" in last


def test_the_pdf_prints_the_nearest_of_what_its_font_lacks(api, session):
    set_policy(name="Nguyễn ⏰ Conceição 10\u201120")
    (page,) = pages(api("GET", f"sessions/{session.pk}/quote/pdf/").content)
    assert page.count("Nguyen Conceição 10-20") == 1


def test_the_sales_systems_follow_the_quote(api, session, ana, providers, work):
    crm, erp = Crm(providers), Erp(providers)
    erp.customers[7] = {"nome": "Pessoa", "cpfcnpj": "52998224725", "obs": "Paga em dia"}
    session = quoted(ana, cadastral_data=REGISTRATION)
    queueing.after_move(str(session.pk))
    work()
    (deal,) = crm.deals.values()
    assert (deal["amount"], deal["dealname"]) == ("337.40", "Cartão premium +1 - Pessoa Exemplo")
    assert "Lona impressa (4,5 m²): R$ 247,50 (Acabamento: ilhós)" in deal["description"]

    change(api, session, discount_amount="37.40")
    work()
    own, order = erp.customers[7]["obs"].splitlines()
    assert (deal["amount"], own) == ("300.00", "Paga em dia")
    assert order.endswith("| Desconto: -R$ 37,40 | Total: R$ 300,00")

    change(api, session, [{"servico": "fachada"}])
    work()
    assert (deal["amount"], "Total" in erp.customers[7]["obs"]) == ("", False)
