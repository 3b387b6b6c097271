import threading

import pytest

from agents.knowledge import embeddings
from agents.knowledge.search import find
from agents.models.knowledge import Document
from tests.support.knowledge import teach

EMBEDDINGS = "/model/embeddings"
TOPICS = [("vira-lata", "bichos"), ("boleto",)]


def by_topic(request):
    def vector(text):
        about = [float(any(word in text for word in topic)) for topic in TOPICS]
        return [*about, float(not any(about))]

    texts = request.json["input"]
    return 200, {"data": [{"index": n, "embedding": vector(t)} for n, t in enumerate(texts)]}


@pytest.fixture(autouse=True)
def server(db, providers, settings):
    settings.EMBEDDING_MODEL = "small"
    providers.on("POST", EMBEDDINGS, by_topic)
    teach("# Visitas\nAceitamos bichos.\n# Pagamento\nO boleto vence em dez dias.")


def texts(question):
    return [found.text for found in find(question, internal=False)]


def test_it_finds_by_meaning_what_shares_no_word(tick):
    assert texts("meu vira-lata") == []
    tick()
    assert texts("meu vira-lata") == ["Visitas\nAceitamos bichos."]


def test_internal_documents_and_small_talk_are_never_sent(tick, providers):
    teach("Os bichos dão prejuízo: ornitorrinco.", "margens.txt", internal=True)
    tick()
    find("obrigado", internal=True)

    (request,) = providers.seen(EMBEDDINGS)
    assert "ornitorrinco" not in request.text


def test_a_document_made_internal_is_no_longer_found_by_meaning(tick):
    tick()
    Document.objects.update(internal=True)
    teach("Outro assunto.", "outro.txt")

    assert texts("meu vira-lata") == []


@pytest.mark.parametrize("answer", [(503, {}), (200, {"data": []}), (200, b"<html>"), "hangs"])
def test_words_serve_alone_when_the_model_fails(tick, providers, monkeypatch, answer):
    tick()
    released = threading.Event()
    monkeypatch.setattr(embeddings, "QUESTION_SECONDS", 0.2 if answer == "hangs" else 20)
    providers.on(
        "POST", EMBEDDINGS, (lambda _: released.wait(20) and None) if answer == "hangs" else answer
    )

    assert texts("boleto") == texts("boletos") == ["Pagamento\nO boleto vence em dez dias."]
    assert not [one for one in providers.seen(EMBEDDINGS) if "boletos" in one.text]
    released.set()


def test_a_long_document_is_embedded_through_an_outage_and_again_for_a_new_model(
    worker, providers, settings
):
    rules = "".join(f"# Regra {n}\nTexto.\n" for n in range(400))
    teach(f"{rules}# Fim\nMais bichos.", "longo.md")
    providers.on("POST", EMBEDDINGS, (503, {}), times=2)
    worker.tick()
    worker.wait(60)
    assert "Fim\nMais bichos." in texts("vira-lata")

    settings.EMBEDDING_MODEL = "large"
    assert texts("vira-lata") == []
    worker.tick()
    assert "Fim\nMais bichos." in texts("vira-lata")


def test_it_reads_a_server_that_leaves_out_the_first_index(tick, providers):
    def as_gemini(request):
        status, body = by_topic(request)
        del body["data"][0]["index"]
        return status, body

    providers.on("POST", EMBEDDINGS, as_gemini)
    tick()
    assert texts("meu vira-lata") == ["Visitas\nAceitamos bichos."]
