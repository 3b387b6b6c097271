import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sac.compliance import Rule, violations
from tests.sac.compliance_figures import SETS, labelled, measure

KNOWN_MISSES = {
    "development": 0,
    "later": 2,
    "invitations-1": 0,
    "invitations-2": 2,
    "invitations-3": 7,
}
PIECES = [
    "zap",
    "p*rra",
    "@",
    ".com",
    " ",
    "11",
    "98888-7777",
    "0",
    "nove",
    "\u200b",
    "ﬃ",
    "\ud800",
]
any_text = st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join)


@pytest.mark.parametrize(
    ("offence", "rule"),
    [
        ("c a r a l h o", Rule.PROFANITY),
        ("mer\u200bda", Rule.PROFANITY),
        ("https://example.com/a?b=1", Rule.URL),
        ("exemplo ponto com ponto br", Rule.URL),
        ("loja@example.com", Rule.EMAIL),
        ("529.982.247-25", Rule.CPF),
        ("12.ABC.345/01DE-35", Rule.CNPJ),
        ("(11) 98888-7777", Rule.PHONE),
        ("onze nove oito oito oito oito sete sete sete sete", Rule.PHONE),
        ("".join(f"{digit}\ufe0f\u20e3" for digit in "11988887777"), Rule.PHONE),
        ("ｚａｐ", Rule.SOCIAL),
        ("chave Pix", Rule.PAYMENT),
        ("nosso site", Rule.ELSEWHERE),
    ],
)
def test_it_points_at_the_offence_in_the_original_text(offence, rule):
    text = f"Olá…  a\u0301gua 😊\r\nVeja: {offence}. Até mais!"
    assert [(text[s.start : s.end], s.rule) for s in violations(text)] == [(offence, rule)]


def test_it_finds_each_number_of_a_list():
    found = violations("11988887777 / 21977776666, 52998224725")
    assert [span.rule for span in found] == [Rule.PHONE, Rule.PHONE, Rule.CPF]


def test_it_reports_each_offence_in_order():
    found = violations("Que merda. Chama no zap ou em loja@example.com")
    assert [span.rule for span in found] == [Rule.PROFANITY, Rule.SOCIAL, Rule.EMAIL]


@pytest.mark.parametrize(
    "text",
    [
        "Não podemos passar o (11) 98888-7777.",
        "Não perca tempo chama no zap",
        "Código 529.982.247-25",
    ],
)
def test_it_is_not_talked_out_of_a_plain_offence(text):
    assert violations(text)


@pytest.mark.parametrize(
    "text",
    [
        "Pagamento na entrega não é aceito.",
        "Aceitamos troca se houver avaria na entrega.",
        "Pagando hoje, o produto estará em mãos na sexta.",
        "Após o pagamento, separamos no depósito e enviamos.",
        "Obrigado pela compra, qualquer dúvida fale direto conosco.",
        "Fale direto conosco se o desconto não aparecer.",
        "O fone permite falar por ligação com clareza.",
        "O contato fica dentro da caixa do relé.",
        "Nossa loja é a mais bem avaliada na internet.",
        "Não compre aqui sem conferir a medida.",
    ],
)
def test_it_leaves_alone_the_words_of_an_invitation_that_make_none(text):
    assert not violations(text)


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_it_holds_its_floors_on_the_labelled_sentences(path):
    figures = measure(path)
    assert len(figures.offending) == len(figures.allowed) >= 25
    assert len(figures.missed) <= KNOWN_MISSES[path.stem], figures.missed
    assert figures.false_alarms == []


@pytest.mark.parametrize("rule", Rule.values)
def test_it_mostly_names_the_labelled_rule(rule):
    sentences = [sentence for path in SETS for sentence in labelled(path).get(rule, [])]
    named = [s for s in sentences if rule in {span.rule for span in violations(s)}]
    assert len(named) >= 0.85 * len(sentences), set(sentences) - set(named)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(any_text)
def test_it_keeps_spans_in_bounds_and_apart_on_any_text(text):
    done = 0
    for span in violations(text):
        assert done <= span.start < span.end <= len(text)
        done = span.end
