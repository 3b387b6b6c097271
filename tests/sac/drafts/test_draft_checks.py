import pytest
from hypothesis import given
from hypothesis import strategies as st

from sac.drafts import checks
from sac.models import Draft

MESSAGE, ANSWER = Draft(kind=Draft.Kind.POST_SALE), Draft(kind=Draft.Kind.QUESTION)


def codes(draft, text):
    return [problem.code for problem in checks.problems(draft, text)]


def test_it_converts_line_endings_and_typography():
    text = "Ola\u0301!\r\n• Amanhã — “sem falta”… 😀"
    assert checks.as_sent(MESSAGE, text) == 'Olá!\n- Amanhã - "sem falta"... 😀'
    assert not codes(MESSAGE, text)


def test_it_takes_a_word_processors_line_breaks_and_everyday_emoji():
    text = "Chega hoje ⏰\v▶️ 1️⃣ ‹1\u20442›"
    assert checks.as_sent(MESSAGE, text) == "Chega hoje ⏰\n▶️ 1️⃣ '1/2'"
    assert not codes(MESSAGE, text)


def test_it_counts_after_converting():
    assert not codes(MESSAGE, "a" * 348 + "\r\nb")
    assert codes(MESSAGE, "a" * 348 + "…") == ["too_long"]
    assert (codes(ANSWER, "a" * 2000), codes(ANSWER, "a" * 2001)) == ([], ["too_long"])


@pytest.mark.parametrize("bad", ["\x7f", "\x85", "\x9f", "\ufffe", "中", "€", "<B", "</"])
def test_it_points_at_what_a_message_may_not_hold(bad):
    (problem,) = checks.problems(MESSAGE, f"Veja… A{bad} hoje")
    assert (problem.code, problem.overridable) == ("unsupported_characters", False)
    assert problem.spans == ((7, 7 + len(bad)),)


def test_it_leaves_comparisons_and_the_answers_to_questions_alone():
    assert not codes(MESSAGE, "Pesa < 2 kg e mede > 10 cm.")
    assert not codes(ANSWER, "Resistência de 8 Ω — ótima.")


@pytest.mark.parametrize("text", ["", " \r\n", "\u200b"])
def test_it_refuses_an_empty_text(text):
    assert codes(MESSAGE, text) == ["empty"]


@given(st.text(st.sampled_from("aé \r\n\t…—\u0301\u200b\x85€<>"), max_size=8))
def test_what_passes_is_latin_1_without_control_characters(text):
    if not codes(MESSAGE, text):
        sent = checks.as_sent(MESSAGE, text).encode("latin-1")
        assert not {0x09, 0x0D, 0x85} & set(sent)
