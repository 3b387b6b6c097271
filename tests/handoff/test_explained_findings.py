"""What "Por quê?" and the playground show of passages, searches, lookups and refused quotes."""

import pytest

from agents.knowledge import storing
from agents.models import Document
from tests.support import erp
from tests.support.knowledge import teach
from tests.support.providers import says

PHONE = "5541988776655"


@pytest.fixture(params=["why", "playground"])
def explain(request, client, sofia, new_customer, providers):
    client.force_login(sofia)

    def explain(text, *outputs):
        providers.script(triagem=list(outputs))
        if request.param == "playground":
            return client.post("/studio/playground/say/", {"message": text}).text
        customer = new_customer(phone=PHONE)
        customer.write(text)
        reply = customer.session.messages.get(author="bot")
        return client.get(f"/inbox/why/message/{reply.pk}/").text

    return explain


def test_it_shows_passages_and_searches(explain):
    teach("# Trocas\nA troca vale por <b>sete</b> dias.", "regras.txt")
    searches = says(99, search="troca"), says(99, search="girafa")
    page = explain("E se eu me arrepender?", *searches, says(5, "Dá para trocar."))
    for words in ("regras.txt", "&lt;b&gt;sete", "“troca”: 1 resultado", "“girafa”: nada"):
        assert words in page


def test_it_shows_only_what_a_lookup_let_through(explain, providers):
    erp.create_lookup(providers, owner="", public=True)
    erp.serve(providers, erp.order(PHONE))
    asking = says(99, context_needed="PEDIDO", arguments={"numero": "4471"})
    page = explain("Cadê?", asking, says(5, "Já saiu."))
    assert "(numero: 4471)" in page
    assert "A caminho" in page
    assert "margem-oculta" not in page


def test_it_says_why_a_quote_was_refused(explain):
    items = [{"servico": "foguete", "quantidade": 1}]
    page = explain("Quanto fica?", says(5, "{orcamento}", items=items), says(1, "Qual item?"))
    assert "foguete&quot; não está no catálogo" in page


def test_a_withdrawn_passage_keeps_its_source_and_loses_its_text(client, ana, customer):
    teach("# Trocas\nA troca vale por sete dias.", "regras.md")
    customer.ask("Como é a troca?", triagem=says(5, "Dá para trocar."))
    storing.discard(Document.objects.all())
    client.force_login(ana)
    reply = customer.session.messages.get(author="bot")
    page = client.get(f"/inbox/why/message/{reply.pk}/").text
    assert "regras.md" in page
    assert "sete dias" not in page
