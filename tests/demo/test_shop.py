from agents.prices.grounds import Grounds
from agents.prices.guard import wrong_prices
from agents.prices.money import reais
from demo.simulators.mercadolivre.store import LISTINGS
from sac.compliance import violations


def test_it_keeps_only_answers_that_may_go_out_alone(demo):
    kept = demo.sql("SELECT item_id, answer FROM sac_keptanswer WHERE kept_by_id IS NULL")
    assert {item_id for item_id, _ in kept} == {"", *LISTINGS}
    for item_id, answer in kept:
        prices = [reais(str(LISTINGS[item_id].price))] if item_id else []
        assert violations(answer) == []
        assert wrong_prices(answer, Grounds(standing_texts=prices)) == []
