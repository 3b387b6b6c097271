import pytest

from agents.models import Adjustment, Service
from core.models import Company


def quantities(chat):
    return {item["servico"]: item["quantidade"] for item in chat.facts.all_items}


def test_it_takes_two_items_with_adjustments_to_confirmation(chat):
    ana = chat()
    assert "Qual é o papel?" in ana.say("Quero 1.000 cartões e um banner")
    assert "Sobre *Banner*: Qual é a quantidade (m²)?" in ana.say("fosco")
    assert "Quer incluir *Entrega*?" in ana.say("2,5")
    assert "Quer incluir *Desconto no Pix*?" in ana.say("sim")
    assert "Total: R$ 231,03" in ana.say("1")  # 89,90 + 137,50 - 11,37 + 15,00
    assert "Total: R$ 231,03" in ana.say("Ana Lima", "pular")
    ana.say("sim")
    assert (ana.ended, quantities(ana)) == ("confirmed", {"cartao": 1000, "banner": 2.5})


@pytest.mark.parametrize(
    ("question", "total"),
    [
        ("Quanto fica 5 mil cartões?", "374.50"),
        ("quanto custa mil cartoes e 2 m2 de banner?", "199.90"),
        ("Qual o valor de 3 metros de banner + 2 artes no pix?", "270.75"),
        ("Quanto fica vinte e cinco artes?", "1500.00"),
    ],
)
def test_it_quotes_what_a_question_counts(chat, question, total):
    ana = chat()
    assert "Total: R$" in ana.say(question)
    assert ana.facts.quote["total"] == total
    ana.say("sim")
    assert (ana.state, ana.facts.quote["total"]) == ("QUALIFYING", total)


@pytest.mark.parametrize(
    "question",
    [
        "Quanto custa 2 banners?",
        "Quanto fica 2 pacotes de 1000 cartões?",
        "Quanto fica mil e quinhentos cartões?",
        "Quanto fica 1000 ou 2000 cartões?",
        "Quanto fica 1000 cartões e um banner?",
        "Quanto fica 1500 cartões?",
    ],
)
def test_it_guesses_no_quantity(chat, question):
    ana = chat()
    assert "Total" not in ana.say(question)
    assert not ana.facts.quote


@pytest.mark.parametrize(
    ("messages", "order", "total"),
    [
        (["e 48?"], {"arte": 48}, "2880.00"),
        (["e se forem dez?", "e 3 artes?"], {"arte": 3}, "180.00"),
        (["e mais 10"], {"arte": 12}, "720.00"),
        (["e mais 10 artes?"], {"arte": 12}, "720.00"),
        (["e mais 1000 cartões"], {"arte": 2, "cartao": 1000}, "209.90"),
        (
            ["e mais 2 m² de banner, quanto fica?", "e 3 metros?"],
            {"arte": 2, "banner": 3},
            "285.00",
        ),
        (["e mais 1000 cartões", "e 3000?"], {"arte": 2, "cartao": 1000}, "209.90"),  # of which?
        (["e mais 1000 cartões", "quero 1500 cartões"], {"arte": 2, "cartao": 1000}, "209.90"),
        (["e mais 1000 cartões", "e 3000?", "3000 cartões"], {"arte": 2, "cartao": 3000}, "389.70"),
        (["e mais 1000 cartões", "tira o cartão"], {"arte": 2}, "120.00"),
        (["e quanto fica 1000 cartões?"], {"cartao": 1000}, "89.90"),
        (["quanto fica 1000 cartões", "e 1500?", "e 2 mil?"], {"cartao": 2000}, "179.80"),
        (["quanto fica 1500 cartões?", "2000"], {"cartao": 2000}, "179.80"),
    ],
)
def test_a_quote_is_changed_and_then_ordered_as_last_shown(chat, messages, order, total):
    ana = chat()
    assert "Total: R$" in ana.say("Quanto fica 2 artes?", *messages)
    assert (quantities(ana), ana.facts.quote["total"]) == (order, total)
    ana.say("sim")
    assert (ana.state, quantities(ana), ana.facts.quote["total"]) == ("QUALIFYING", order, total)


@pytest.mark.parametrize("text", ["e em 3 dias?", "e em 3 x?", "e 10%?", "faz por 40?"])
def test_another_number_after_a_quote_is_no_quantity(chat, text):
    ana = chat()
    ana.say("Quanto fica 2 artes?", text)
    assert quantities(ana) == {"arte": 2}


def test_a_question_about_a_quoted_item_removes_nothing(chat):
    ana = chat()
    ana.say("Quanto fica 2 artes e 1000 cartões?")
    assert "2 dias" in ana.say("me tira uma dúvida, qual o prazo do cartão?")
    assert quantities(ana) == {"arte": 2, "cartao": 1000}


def test_a_choice_from_the_menu_leaves_the_rest_of_a_quote_behind(chat):
    ana = chat()
    ana.say("Quanto fica 2 artes e 1000 cartões?", "menu", "1")
    assert list(quantities(ana)) == ["cartao"]


def test_a_quote_is_changed_in_a_large_catalog_and_survives_the_segment(chat):
    for n in range(50):
        Service.objects.create(code=f"fita-{n}", name=f"Fita {n} mm", price="R$ 2,00")
    company = Company.current()
    company.segments = ["VAREJO", "ATACADO"]
    company.save()
    ana = chat()
    ana.say("Oi", "Quanto fica 2 artes?", "e 48?", "e mais 1000 cartões", "sim", "varejo")
    assert (ana.state, quantities(ana)) == ("QUALIFYING", {"arte": 48, "cartao": 1000})


def test_a_changed_quote_keeps_its_adjustments(chat):
    ana = chat()
    assert "Total: R$ 243,00" in ana.say("Quanto fica 2 artes no pix?", "e 4?", "e com entrega?")
    ana.say("quero as artes")
    assert (quantities(ana), ana.facts.quote["total"]) == ({"arte": 4}, "243.00")


def test_an_item_added_to_a_quote_is_asked_its_quantity(chat):
    ana = chat()
    assert "Total" not in ana.say("Quanto fica 2 artes?", "também quero um banner")
    assert "Sobre *Banner*: Qual é a quantidade" in ana.say("sim")
    ana.say("2", "mais 1 arte")
    assert quantities(ana) == {"arte": 3, "banner": 2}


def test_it_explains_the_lot_and_asks_again(chat):
    ana = chat()
    assert "múltiplos de 1.000 cartões" in ana.say("Quero cartão fosco", "1500")
    ana.say("2.000")
    assert ana.facts.quote["total"] == "179.80"


def test_another_item_replaces_one_that_was_only_quoted(chat):
    ana = chat()
    ana.say("Quanto fica 1000 cartões no pix?", "Quero banner")
    assert (quantities(ana), ana.facts.quote) == ({"banner": None}, None)


def test_it_neither_haggles_nor_offers_a_discount_that_has_a_condition(chat):
    ana = chat()
    assert "não consigo mudar os valores" in ana.say("Quero banner", "faz por 40")
    assert quantities(ana) == {"banner": None}
    ana.say("2", "não", "me dá 20% de desconto")
    assert "Total: R$ 110,00" in ana.say("não")
    assert not any("revenda" in line.text for line in ana.briefing.history)


def test_it_takes_one_way_of_paying_and_names_a_charge_that_it_cannot_judge(chat):
    Adjustment.objects.create(code="vista", label="Dinheiro", percent=-3, when="Paga à vista")
    Adjustment.objects.create(code="noite", label="Plantão", amount=30, when="Sai de madrugada")
    ana = chat()
    assert "Qual destas opções" in ana.say("Quero 2 artes", "não")
    assert "pode haver também: Plantão" in ana.say("no dinheiro")
    assert (ana.facts.adjustments, ana.facts.quote["total"]) == (["vista"], "116.40")


def test_it_adds_recounts_and_removes_items_up_to_the_summary(chat):
    ana = chat()
    ana.say("Quero 1000 cartões fosco", "não", "não", "Ana Lima", "não tenho")
    assert "quantidade (m²)" in ana.say("também quero um banner")
    assert "Total: R$ 199,90" in ana.say("2")
    assert "Total: R$ 289,80" in ana.say("na verdade são 2000 cartões")
    assert "Total: R$ 179,80" in ana.say("tira o banner")
    assert "Total: R$ 179,80" in ana.say("quanto fica tudo?")
    ana.say("sim")
    assert (ana.ended, quantities(ana)) == ("confirmed", {"cartao": 2000})


def test_an_item_without_a_price_leaves_no_total(chat):
    reply = chat().say("Quero 2 artes e fachada")
    assert "Fachada: a orçar" in reply
    assert "Total" not in reply


@pytest.mark.parametrize(
    ("answers", "email"),
    [(["ana@example.com"], "ana@example.com"), (["não"], None), (["ana@", "ana@x"], None)],
)
def test_an_optional_field_is_asked_once(chat, answers, email):
    ana = chat()
    assert "opcional" in ana.say("Quero fachada", "Ana Lima")
    ana.say(*answers, "sim")
    assert (ana.ended, ana.facts.cadastral_data.get("email")) == ("confirmed", email)
