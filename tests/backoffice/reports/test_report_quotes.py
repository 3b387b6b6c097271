from tests.backoffice.reports.data import AFTER, FIRST, PERIOD, at
from tests.support.inbox import conversation
from tests.support.quotes import ORDER, price_the_catalog, quoted


def test_it_counts_every_item_and_sums_what_was_quoted_and_sold(client, company, sofia):
    client.force_login(sofia)
    assert "Orçado e vendido" not in client.get("/reports/", PERIOD).text
    price_the_catalog()
    day, closed = {"created_at": at(FIRST)}, {"state": "CLOSED", "closed_at": at(AFTER)}
    twice = [ORDER[1], {"servico": "lona", "quantidade": 1}]
    quoted(sofia, adjustments=["pix"], outcome="sold", **day, **closed)  # 337,40 - 16,87
    quoted(sofia, twice, outcome="lost", **day, **closed)  # 247,50 + 55,00
    quoted(sofia, [ORDER[0], {"servico": "fachada"}], **day)  # no total
    conversation(service="arte", **day)
    quoted(sofia, outcome="spam", **day, **closed)
    quoted(sofia, created_at=at(AFTER))

    text = client.get("/reports/quotes.csv", PERIOD).content.decode("utf-8-sig")
    assert text.replace('"', "").splitlines() == [
        "Item;Conversas;Orçado (R$);Vendido (R$)",
        "Lona impressa;2;550,00;247,50",
        "Cartão premium;2;89,90;89,90",
        "Criação da arte;1;0,00;0,00",
        "Fachada;1;0,00;0,00",
        "",
        "Orçamentos com total;2",
        "Orçado (R$);623,03",
        "Vendido (R$);320,53",
    ]
    assert "623,03" in client.get("/reports/", PERIOD).text
