import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from core.errors import Conflict
from core.models import AuditEntry
from handoff.actions.consulting import run_lookup
from tests.support import erp
from tests.support.inbox import conversation
from tests.support.knowledge import teach

ASKED = {"code": "PEDIDO", "arguments": {"numero": "4471"}}


@pytest.fixture
def session(company, providers):
    erp.create_lookup(providers)
    return conversation()


def test_a_lookup_shows_only_this_contacts_record(api, desk, session, providers, ana):
    def both():
        form = {"code": "PEDIDO", "argument.numero": "4471"}
        page = desk.post(f"/inbox/{session.pk}/lookup/", form).text
        return api("POST", f"sessions/{session.pk}/lookups/", ASKED).json(), page

    erp.serve(providers, erp.order(session.phone_number, "<b>A caminho"))
    answer, page = both()
    assert answer["answer"] == {"status": "<b>A caminho", "entrega.previsao": "sexta-feira"}
    assert ("&lt;b&gt;A caminho" in page, "margem-oculta" in page) == (True, False)
    assert AuditEntry.objects.filter(action="LOOKUP_RUN", actor=ana).count() == 2

    erp.serve(providers, erp.order("5521977776666"))
    someone_elses = both()
    erp.serve(providers, {}, 404)
    assert someone_elses == both()
    erp.serve(providers, {}, 500)
    assert both()[0] == {"outcome": "failed", "answer": None}


@pytest.mark.django_db(transaction=True)
def test_a_slow_system_holds_two_web_threads_at_most(session, providers, ana):
    arrived, released = threading.Semaphore(0), threading.Event()

    def slowly(request):
        arrived.release()
        released.wait(30)
        return 404, {}

    def ask():
        try:
            return run_lookup(session.pk, user=ana, **ASKED).outcome
        finally:
            connection.close()

    providers.on("GET", "/erp/.*", slowly)
    with ThreadPoolExecutor() as pool:
        waiting = [pool.submit(ask), pool.submit(ask)]
        assert arrived.acquire(timeout=30)
        assert arrived.acquire(timeout=30)
        with pytest.raises(Conflict, match="lookups_busy"):
            run_lookup(session.pk, user=ana, **ASKED)
        released.set()
    assert [one.result() for one in waiting] == ["not_found", "not_found"]
    assert run_lookup(session.pk, user=ana, **ASKED).outcome == "not_found"


def test_the_search_keeps_a_document_as_text_and_takes_any_query(desk):
    teach('A multa é de 2% "<script>" ao mês.', "regras.txt")
    page = desk.get("/inbox/reference/", {"q": "multa"}).text
    assert ("&quot;&lt;script&gt;&quot;" in page, "<script>" in page) == (True, False)
    for query in ("", "\0", '"* OR (', "multa " * 2000):
        assert desk.get("/inbox/reference/", {"q": query}).status_code == 200
