import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.parser import (
    AgentReply,
    UnusableOutput,
    contains_json,
    parse_object,
    parse_reply,
    parse_text,
)
from core.text import storable

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


@pytest.mark.parametrize(
    "output",
    [
        '{"s": 2}\nOlá!',
        '{"s": " 2"} Olá!',
        '```json\n{"s": 2}\n```\nOlá!',
        '```json\r\n{\r\n "s": 2\r\n}\r\n```\r\nOlá!',
        '```json\n{"s": 2}\nOlá!\n```',
        '```{"s": 2}```Olá!',
        '~~~json\n{"s": 2}\n~~~\nOlá!',
        '````json\n{"s": 2}\n````\nOlá!',
        '`{"s": 2}` Olá!',
        '**{"s": 2}**\nOlá!',
        '\ufeff<think>{"s": 3}</think>{"s": 2} Olá!',
        '```{"s": 2} Olá!```',
        '```json\n{"s": 2}\n```\n```text\nOlá!\n```',
        '<think>talvez {"s": 3}</think>\n{"s": 2} Olá!',
        '```\n<think>{"s": 3}</think>{"s": 2} Olá!```',
        'o servidor cortou a abertura</think>{"s": 2} Olá!',
        'Use {nome} ou } e { aqui vai: {"s": 2}\n\nOlá!',
        '\ufeff{"s": 2}\nOl\x00á!\ud800',
    ],
)
def test_it_understands_untidy_output(output):
    assert parse_reply(output) == AgentReply(2, {}, "Olá!")


def test_it_takes_invisible_text_for_none():
    assert parse_reply('{"s": 1}\n\u200b \ufeff').text == ""


UNUSABLE = {
    "empty": "",
    "prose": "Olá!",
    "cut": '{"s": 1',
    "no code": '{"nome": "Ana"} Olá!',
    "bool": '{"s": true} Olá!',
    "float": '{"s": 1.0} Olá!',
    "word": '{"s": "²"} Olá!',
    "huge code": '{"s": 99999999999999999999} Olá!',
    "huge number": '{"s": 1, "n": ' + "9" * 5000 + "} Olá!",
    "nan": '{"s": 1, "n": NaN} Olá!',
    "overflow": '{"s": 1, "n": 1e999} Olá!',
    "deep": '{"s": 1, "n": ' + "[" * 50_000 + "]" * 50_000 + "} Olá!",
    "nested in broken": '{"s": 1, oops "dados": {"s": 4} Olá!',
    "nested in unquoted": '{s: 1, dados: {"s": 4} Olá!',
    "nested in single quotes": "{'s': 1, 'dados': {\"s\": 4} Olá!",
    "in a list": '[{"s": 1}] Olá!',
    "open think": '<think>talvez {"s": 3} Olá!',
    "open think after prose": 'Hum <think>talvez {"s": 3} Olá!',
    "open think after": '{"s": 1} Olá! <think>e agora?',
    "second object": '{"s": 1} Olá! {"s": 2}',
    "cut second object": '{"s": 1} Olá! {"no',
    "closed too early": '{"s": 1}, "nome": "Ana"} Olá!',
}


@pytest.mark.parametrize("output", UNUSABLE.values(), ids=UNUSABLE)
def test_it_refuses_unusable_output_and_says_why(output):
    with pytest.raises(UnusableOutput) as refusal:
        parse_reply(output)
    assert refusal.value.problem.endswith(".")


@pytest.mark.parametrize(
    "text", ["Recebi a [imagem] :-}", 'O "Plus": 3 dias, ok?', "Use {nome}", "Código ```AB12```"]
)
def test_it_keeps_ordinary_punctuation(text):
    assert parse_reply(f'{{"s": 1}}\n{text}').text == text


@pytest.mark.parametrize("text", ['a {"b"', "a {'b': 1}", 'a ["b", "c"]', '"s": 1}', "fim {"])
def test_it_sees_json_whole_or_cut(text):
    assert contains_json(text)


def test_it_cleans_every_string_in_the_object():
    reply = parse_reply(r'{"s": 1, "a\u0000": {"b": ["x\ud800 }"]}}')
    assert reply == AgentReply(1, {"a": {"b": ["x }"]}}, "")


def test_it_reads_an_object_with_no_code():
    assert parse_object('```json\n{"answer": "Sim"}\n```') == {"answer": "Sim"}


def test_it_reads_plain_text_without_the_thinking():
    assert parse_text("<think>hum</think>\nQuer um orçamento.") == "Quer um orçamento."
    with pytest.raises(UnusableOutput):
        parse_text('{"resumo": "Quer um orçamento."}')


PIECES = ['{"s": 1}', '{"s":', "{", "}", '"', "[", "```", "<think>", "</think>", "\n", "\x00"]


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=8).map("".join))
def test_it_never_lets_json_through_or_raises_anything_else(noise):
    for output in (noise, '{"s": 1}' + noise):
        with suppress(UnusableOutput):
            text = parse_reply(output).text
            assert '{"' not in text
            assert "think>" not in text
            assert text == storable(text)


VALUES = st.text().map(lambda text: storable(f"Rua {text}".replace("<", "")))


@seeded
@given(st.integers(0, 99), st.dictionaries(st.text("abc", min_size=1), VALUES))
def test_it_returns_the_fields_that_were_written(code, fields):
    output = json.dumps({"s": code, **fields}) + "\nOlá!"
    assert parse_reply(output) == AgentReply(code, fields, "Olá!")
