import pytest

DETAILS = {"nome": "Pessoa Fictícia", "email": "pessoa@example.com"}


@pytest.mark.parametrize("setup", ["embedded", "production"])
def test_it_takes_a_customer_from_hello_to_a_closed_conversation(setup, request, model, visit):
    desk = request.getfixturevalue(setup)
    customer = visit(desk)

    model.says("triagem", {"s": 2, "segment": "EMPRESA", "intent": "servico"})
    model.says("qualificacao", {"s": 1}, "Quantos cartões?")
    assert customer.asks("Oi, quero cartões de visita") == "Quantos cartões?"

    model.says("qualificacao", {"s": 2, "servico": "Cartoes", "tiragem": "500"})
    model.says("coleta", {"s": 1}, "Qual é o seu nome e o seu e-mail?")
    assert customer.asks("500") == "Qual é o seu nome e o seu e-mail?"

    model.says("coleta", {"s": 2, **DETAILS}, "Confere?")
    assert "pessoa@example.com" in customer.asks("Pessoa Fictícia, pessoa@example.com")

    model.says("coleta", {"s": 4}, "Obrigado!")
    customer.asks("Sim")
    session = customer.session()
    assert session["confirmed_at"]
    assert session["cadastral_data"] == DETAILS

    path = f"sessions/{session['id']}"
    assert desk.api("POST", f"{path}/takeover/")["operator"] == "ana"
    desk.api("POST", f"{path}/messages/", text="Ficam prontos na sexta.")
    assert customer.waits_for(5)[-1] == "Ficam prontos na sexta."
    desk.api("POST", f"{path}/close/")

    states = [row["target"] for row in desk.api("GET", f"{path}/transitions/")["results"]]
    assert states[-6:] == [
        *("QUALIFYING", "DATA_COLLECT", "CONFIRM"),
        *("HANDOFF_PENDING", "HUMAN", "CLOSED"),
    ]
