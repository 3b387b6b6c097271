import pytest
from hypothesis import given
from hypothesis import strategies as st

from conversations.whatsapp.formatting import split
from conversations.whatsapp.markdown import to_whatsapp


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("**Banner**: __hoje__, ~~R$ 90~~ ***já***", "*Banner*: *hoje*, ~R$ 90~ *_já_*"),
        ("[veja](https://example.com/a_(b))", "veja: https://example.com/a_(b)"),
        ('![**foto**](https://example.com/f.png "título")', "*foto*: https://example.com/f.png"),
        ("[a_b@example.com](mailto:a_b@example.com)", "a_b@example.com"),
        ("**https://example.com/__a__/x**.", "*https://example.com/__a__/x*."),
        ("**a_b@example.com** <https://example.com>", "*a_b@example.com* https://example.com"),
        ("## **Preços** de C# ##\ntexto", "*Preços de C#*\ntexto"),
        ("antes\n\n---\n\ndepois\n***\nfim", "antes\n\ndepois\n\nfim"),
        ("```python\n# a **b**\n```\n**c**", "```\n# a **b**\n```\n*c*"),
        ("~~~\ncódigo\n~~~", "```\ncódigo\n```"),
        (
            "| Item | Preço |\n|:--|--:|\n| **Lona** | R$ 90 |\n| Arte | |\nfim",
            "*Item · Preço*\n- *Lona* · R$ 90\n- Arte · —\nfim",
        ),
    ],
)
def test_it_turns_markdown_into_whatsapp_formatting(written, sent):
    assert to_whatsapp(written) == sent


@pytest.mark.parametrize(
    "text",
    [
        "*negrito* e _itálico_",
        "* um\n- dois\n1. três\n> citação",
        "https://example.com/~~a~~/__b__?c=1 e joao__silva__x@example.com",
        "`**a**` e ```__b__``` e __init__.py",
        "2**3 e 4**2, 2 * 3, #1, a | b",
        "CPF ***.456.***-** e cartão **** 1234",
        "```chave pix 123\nbanco\n```",
        "---",
    ],
)
def test_it_leaves_the_rest_as_written(text):
    assert to_whatsapp(text) == text


@given(st.text("*_~`#|-[]()<>!:@. \nah/", min_size=1).filter(str.strip))
def test_it_never_yields_an_empty_message(text):
    sent = to_whatsapp(text)
    assert sent.strip()
    assert "\0" not in sent


@given(st.text("ab. \n", min_size=1).filter(str.strip), st.integers(2, 12))
def test_it_splits_in_order_and_loses_nothing(text, limit):
    parts = split(text, limit)
    assert all(0 < len(part) <= limit for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


@pytest.mark.parametrize("symbol", ["👨‍👩‍👧", "👍🏽", "🇧🇷", "1️⃣", "❤️", "e\u0301"])
@pytest.mark.parametrize("limit", [7, 8, 9])
def test_it_never_cuts_an_emoji_sequence(symbol, limit):
    parts = split(symbol * 20, limit)
    assert "".join(parts) == symbol * 20
    assert {part.replace(symbol, "") for part in parts} == {""}
