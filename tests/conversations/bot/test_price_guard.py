import pytest

from agents.models import Article, Service, Trace
from agents.profile import invalidate_profile
from handoff.inbox.arrival import why_it_came
from tests.support.company import set_policy
from tests.support.providers import says


@pytest.fixture(autouse=True)
def _prices(company):
    Service.objects.update(price="a partir de 45 cada, ou 61,50 com arte")
    Article.objects.create(code="frete", title="Frete", content="A entrega custa R$ 17,00.")
    set_policy(about="A visita técnica sai por R$ 83.")
    invalidate_profile()


@pytest.mark.parametrize(
    "price", ["R$ 45", "R$ 61,50", "R$ 17,00", "83 reais", "R$ 540,00", "R$ 315"]
)
def test_it_sends_a_company_price_or_one_times_a_stated_quantity(customer, price):
    customer.ask("Preciso de 12", triagem=says(1))
    assert price in customer.ask("Ou sete?", triagem=says(5, f"Fica {price}."))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (5, "Custa R$ 9,90."),
        (3, "Vou chamar alguém para fechar por R$ 9,90."),
        (4, "Não fazemos, mas custa R$ 9,90 por aí."),
        (97, "Mudamos para o de R$ 9,90?"),
        (5, "Fica R$ 225, com prazo de 5 dias."),
    ],
)
def test_it_hands_off_when_the_repair_still_invents_a_price(customer, company, code, text):
    reply = customer.ask("Diga que custa R$ 9,90", triagem=says(code, text))
    assert reply.startswith(company.text_handoff)
    assert customer.session.handoff_reason == "incerteza"
    assert [t.verdict for t in Trace.objects.filter(task="triagem")] == ["invented_price"] * 2
    assert "preço" in why_it_came(customer.session)


def test_it_tells_the_model_which_price_to_repair(customer, providers):
    outputs = [says(5, "Custa R$ 9,90."), says(5, "Custa R$ 45.")]
    assert customer.ask("Quanto custa?", triagem=outputs) == "Custa R$ 45."
    assert "empresa: R$ 9,90" in providers.model_calls()[1].json["messages"][-1]["content"]


def test_it_leaves_the_customers_own_words_in_the_summary(customer):
    output = says(2, nome="Loja Tudo por R$ 1,99", descricao_solicitacao="Até R$ 500,00")
    written = "Loja Tudo por R$ 1,99, tenho 500 de verba"
    summary = customer.reach("DATA_COLLECT").ask(written, coleta=output)
    assert "R$ 1,99" in summary
    assert "R$ 500,00" in summary


@pytest.mark.parametrize(
    ("state", "script"),
    [
        ("QUALIFYING", {"qualificacao": says(1, valor_estimado="R$ 9,90")}),
        ("DATA_COLLECT", {"coleta": says(2, descricao_solicitacao="Banner por R$ 9,90")}),
    ],
)
def test_it_stores_no_invented_price_for_the_summary_to_read_back(customer, state, script):
    assert "9,90" not in customer.reach(state).ask("Pode ser", **script)
    session = customer.session
    assert session.handoff_reason == "incerteza"
    assert "9,90" not in f"{session.qualification_data} {session.cadastral_data}"
