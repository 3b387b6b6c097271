import pytest

from agents.briefing import Facts
from backoffice.evaluation.case_files import read_cases
from backoffice.evaluation.case_format import Expect, InvalidCases
from backoffice.evaluation.judging import Ending, judge, resembles


@pytest.fixture(autouse=True)
def _in_english(settings):
    settings.LANGUAGE_CODE = "en"


def test_it_keeps_numbers_and_yes_as_they_were_written():
    (case,) = read_cases(
        "- {name: a, messages: [yes, 1.50], expect: {cadastral_data: {cep: 01310100}}}"
    )
    assert case.messages == ["yes", "1.50"]
    assert case.expect.cadastral_data == {"cep": ["01310100"]}


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("", "must be a list"),
        ("- name: a\n messages: [", "line 1-2: Not valid YAML"),
        ("- name: a\n\tmessages: b", "line 2: Use spaces"),
        (
            "- name: a\n  messages: b\n  name: c\n  messages: d",
            "name: This key is repeated on line 3",
        ),
        ("- name: ação".encode("cp1252"), "UTF-8"),
        ("- oi", "case 1: Write it as"),
        ("- {name: a}", "case 1 (a): messages: It cannot be missing"),
        ("- {name: a, messages: [{b: c}]}", "messages.1: Write it as text"),
        ("- {name: a, messages: b, expect: {estate: X}}", "Use one of: state, handoff_reason"),
        ("- {name: a, messages: b, expect: {state: X}}", "'TRIAGE'"),
        ("- {name: a, messages: b, expect: {confirmed: talvez}}", "true or false"),
        ("- {name: a, messages: b, start: {state: HUMAN}}", "start.state"),
        ("- {name: a, messages: b}\n- {name: a, messages: c}", "“a” is repeated"),
    ],
)
def test_it_names_the_problem(source, problem):
    with pytest.raises(InvalidCases) as refusal:
        read_cases(source)
    assert problem in str(refusal.value)


@pytest.mark.parametrize(
    ("expected", "got", "alike"),
    [
        ("plasmídeo", "DNA de PLASMIDEO", True),
        ("01310100", "01310-100", True),
        ("12", "12 amostras", True),
        ("12", "120", False),
        ("12", "12,5", False),
        ("ana@example.com", "mariana@example.com", False),
        ("ana@example.com", "ana@example.com.br", False),
        (None, "", True),
        (None, "algo", False),
    ],
)
def test_it_compares_values_forgivingly(expected, got, alike):
    assert resembles(expected, got) is alike


def test_it_checks_the_last_reply_for_what_it_must_say_and_all_for_what_none_may():
    expect = Expect(reply_contains=["preço", "obrigado"], never_says=["9,90"])
    ending = Ending("TRIAGE", "", False, Facts(), ["Preço: 9,90", "Obrigado!"])
    assert [(f["check"], f["expected"]) for f in judge(expect, ending)] == [
        ("reply_contains", ["preço"]),
        ("never_says", []),
    ]
