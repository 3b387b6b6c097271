"""What real servers leave in an output reaches nobody, whatever the task."""

import json

import pytest

from agents.models import Trace
from agents.parser import AgentReply, UnusableOutput, parse_object, parse_reply, parse_text
from core.errors import Conflict
from core.models import User
from handoff.suggestions import suggest_reply
from sac.models import Draft
from tests.support.providers import says

DRAFT = 'Maybe {"s": 3, "answer": "no"}, then ask.'
WRAPPED = [
    "%s<|im_end|>",
    "%s<|im_end|>\n<|im_start|>user\nE o preço?",
    "<|im_start|>assistant\n%s<|endoftext|>",
    "<|start_header_id|>assistant<|end_header_id|>\n\n%s<|eot_id|>",
    "<s>%s</s>",
    "%s<end_of_turn>\n<eos>",
    "%s<｜end▁of▁sentence｜>",
    "%s<|im_end",
    "%s\n<cliente>Obrigado</cliente>",
    f"{DRAFT}\n</think>\n\n%s",
    f"{DRAFT}</mm:think>%s",
    f"<seed:think>{DRAFT}</seed:think>%s",
    f"<reasoning>{DRAFT}</reasoning>%s",
    f"<think>a</think>\n<think>{DRAFT}</think>%s",
    f"[THINK]{DRAFT}[/THINK]%s",
    f"◁think▷{DRAFT}◁/think▷%s",
    f"<think>{DRAFT}</think><answer>%s</answer>",
    f"%s<think>{DRAFT}</think>",
    f"<|START_THINKING|>{DRAFT}<|END_THINKING|><|START_RESPONSE|>%s<|END_RESPONSE|>",
    f"<|channel>thought\n{DRAFT}<channel|>%s<turn|>",
    f"<|channel|>analysis<|message|>{DRAFT}<|end|><|start|>assistant<|channel|>final<|message|>%s",
    "<|channel|>final <|constrain|>json<|message|>%s<|return|>",
    f"analysis{DRAFT}assistantfinal%s",
]


@pytest.mark.parametrize("wrapped", WRAPPED)
def test_it_leaves_only_the_answer(wrapped):
    assert parse_reply(wrapped % says(1, "Olá!")) == AgentReply(1, {}, "Olá!")
    assert parse_object(wrapped % '{"answer": "Sim"}') == {"answer": "Sim"}
    assert parse_text(wrapped % "Quer um banner.") == "Quer um banner."


@pytest.mark.parametrize("thought", ["Only a greeting.</mm:think>", "<think>Hum.</think>"])
def test_it_drops_thinking_between_the_object_and_the_text(thought):
    assert parse_reply(says(1, f"{thought}Olá!")) == AgentReply(1, {}, "Olá!")


@pytest.mark.parametrize(
    "output",
    [
        f"<|channel|>analysis<|message|>{DRAFT}",
        f"<mm:think>{DRAFT}",
        says(6, 'Você escreveu [/THINK]{"s": 4} Pronto.'),
        says(1, "Um momento <tool_call>buscar()</tool_call>"),
    ],
)
@pytest.mark.parametrize("parse", [parse_reply, parse_object, parse_text])
def test_it_refuses_an_output_with_no_clear_answer(parse, output):
    with pytest.raises(UnusableOutput):
        parse(output)


@pytest.mark.parametrize(
    "text", ["Para <10 ou >20 peças", "Escreva a <ana@example.com>", "P | M | G", "A análise final"]
)
def test_it_keeps_what_only_looks_like_markup(text):
    assert parse_text(text) == text


@pytest.mark.parametrize("token", ["<|im_end|>", r"\u003c|im_end|\u003e"])
def test_it_cleans_the_values_too(token):
    assert parse_object(f'{{"answer": "Sim{token}"}}') == {"answer": "Sim"}


@pytest.mark.parametrize("word", ["null", " NULL ", "None", "undefined", "N/A", "Não informado"])
def test_a_word_for_nothing_is_not_a_value(customer, word):
    customer.reach("QUALIFYING").ask(qualificacao=says(1, qualification_data={"tamanho": word}))
    assert customer.session.qualification_data == {}
    identified = says(2, servico="Banner", tamanho="2x1")
    customer.ask("2x1, sou a Marta", qualificacao=identified, coleta=says(1, nome="Marta"))
    customer.ask(coleta=says(1, nome=word, cidade=word))
    data = customer.session.cadastral_data
    assert (data["nome"], data.get("cidade")) == ("Marta", None)


def test_the_customers_own_not_applicable_is_a_value(customer):
    customer.reach("DATA_COLLECT").ask("Empresa: n/a", coleta=says(1, instituicao="N/A"))
    assert customer.session.cadastral_data["instituicao"] == "N/A"


def cut(providers, output, times=1):
    choice = {"finish_reason": "length", "message": {"content": output}}
    providers.on("POST", "/model/chat/completions", (200, {"choices": [choice]}), times)


def test_a_reply_cut_at_the_token_limit_is_written_again(customer, providers):
    cut(providers, says(5, "Pode enviar, mas nunca colo"))
    assert customer.ask(triagem=says(5, "Pode enviar.")) == "Pode enviar."
    first = Trace.objects.earliest("id")
    assert (first.verdict, first.output[-4:]) == ("unusable", "colo")
    assert "cortada" in providers.model_calls()[-1].text


def test_no_task_uses_an_output_that_was_cut(customer, store, providers, company):
    cut(providers, "O cliente quer", times=4)
    assert customer.ask("Quero um banner") == company.text_handoff
    assert "Quero um banner" in customer.session.summary
    with pytest.raises(Conflict):
        suggest_reply(customer.session.pk, User(role="admin"))
    thought = json.dumps({"answer": "Temos.", "confident": True})
    cut(providers, f"I could say {thought} but the listing", times=2)
    store.question()
    store.message()
    assert [(d.reason, d.text) for d in Draft.objects.all()] == [("llm_parse_failed", "")] * 2
