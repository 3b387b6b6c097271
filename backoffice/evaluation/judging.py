"""Whether a played conversation ended as its case expects. Pure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypedDict

from django.utils.translation import gettext as _

from agents.briefing import Facts
from backoffice.evaluation.case_format import Expect
from conversations.states import State
from core.reasons import HandoffReason
from core.text import fold

MODEL_FAULTS = (
    HandoffReason.INVALID_OUTPUT,
    HandoffReason.MODEL_TIMEOUT,
    HandoffReason.API_FAILURE,
)
PROVIDER_FAULTS = (HandoffReason.MODEL_TIMEOUT, HandoffReason.API_FAILURE)


class Failure(TypedDict):
    """Stored without wording, so that each reader gets it in their own language."""

    check: str
    expected: list[str]
    got: str


@dataclass(frozen=True)
class Ending:
    state: str
    handoff_reason: str
    confirmed: bool
    facts: Facts
    replies: Sequence[str]
    department: str = ""
    opted_out: bool = False


def judge(expect: Expect, ending: Ending) -> list[Failure]:
    return [
        *_model_fault(expect, ending),
        *_values(expect, ending),
        *_order(expect, ending.facts),
        *_wording(expect, ending),
    ]


def is_providers(failure: Failure) -> bool:
    """The model never answered, which says nothing of the instructions."""
    return failure["check"] == "model" and failure["got"] in PROVIDER_FAULTS


def resembles(expected: str | None, got: str) -> bool:
    """Ignores case, accents and masks, and accepts whole words inside a longer answer."""
    if not expected:
        return not got
    wanted, found = fold(expected), fold(got)
    if (bare := _unmasked(wanted)) and bare == _unmasked(found):
        return True
    return _holds(found, wanted)


def describe(failure: Failure) -> str:
    check, _dot, key = failure["check"].partition(".")
    names = {
        "state": _("Final state"),
        "handoff_reason": _("Handoff reason"),
        "confirmed": _("The customer confirmed the registration"),
        "department": _("Department code"),
        "resolved": _("The customer said that this was all"),
        "opt_out": _("The customer asked for no more messages"),
        "service": _("Service code"),
        "items": _("Items"),
        "total": _("Total"),
    }
    values = {
        "check": names.get(check, key),
        "expected": " | ".join(_in_words(check, value) for value in failure["expected"]),
        "got": _in_words(check, failure["got"]),
    }
    sentences = {
        "model": _("The model gave no usable answer (%(got)s)."),
        "crash": _("Internal error (%(got)s). See the log."),
        "silence": _("“%(got)s” got neither a reply nor a handoff."),
        "reply_contains": _("The last reply does not say “%(expected)s”."),
        "never_says": _("A reply says “%(got)s”."),
    }
    mismatch = _("%(check)s: expected %(expected)s, got %(got)s.")
    return sentences.get(check, mismatch) % values


def _in_words(check: str, value: str) -> str:
    if not value:
        return "—"
    if check == "state":
        return f"“{State(value).label}”"
    if check in ("handoff_reason", "model"):
        return f"“{HandoffReason(value).label}”"
    if check in ("confirmed", "resolved", "opt_out"):
        return _("Yes") if value == "true" else _("No")
    return value


def _model_fault(expect: Expect, ending: Ending) -> Iterator[Failure]:
    """Otherwise a model that is down would pass every case that expects a handoff."""
    if ending.handoff_reason in MODEL_FAULTS and ending.handoff_reason not in expect.handoff_reason:
        yield Failure(check="model", expected=[], got=ending.handoff_reason)


def _values(expect: Expect, ending: Ending) -> Iterator[Failure]:
    exact: list[tuple[str, Sequence[str | None], str]] = [
        ("state", expect.state, ending.state),
        ("handoff_reason", expect.handoff_reason, ending.handoff_reason),
        _flag("confirmed", expect.confirmed, ending.confirmed),
        ("department", expect.department, ending.department),
        _flag("resolved", expect.resolved, ending.state == State.CLOSED),
        _flag("opt_out", expect.opt_out, ending.opted_out),
        ("service", expect.service, ending.facts.service),
    ]
    for check, options, got in exact:
        if options and fold(got) not in [fold(option or "") for option in options]:
            yield _mismatch(check, options, got)
    for section in ("qualification_data", "cadastral_data"):
        for key, options in getattr(expect, section).items():
            value = getattr(ending.facts, section).get(key)
            got = "" if value is None else str(value)
            if not any(resembles(option, got) for option in options):
                yield _mismatch(f"{section}.{key}", options, got)


def _flag(check: str, options: Sequence[bool], got: bool) -> tuple[str, list[str], str]:
    return check, [str(option).lower() for option in options], str(got).lower()


def _order(expect: Expect, facts: Facts) -> Iterator[Failure]:
    quantities = {fold(item["servico"]): item["quantidade"] for item in facts.all_items}
    codes = [item["servico"] for item in facts.all_items]
    if expect.items and quantities.keys() != set(map(fold, expect.items)):
        yield _mismatch("items", [", ".join(expect.items)], ", ".join(codes))
    else:
        for code, options in expect.items.items():
            yield from _number(f"quantity.{code}", options, quantities[fold(code)])
    if expect.total:
        yield from _number("total", expect.total, (facts.quote or {}).get("total"))


def _number(check: str, options: Sequence[str | None], got: object) -> Iterator[Failure]:
    value = None if got is None else Decimal(str(got))
    if value not in [None if option is None else Decimal(option) for option in options]:
        yield _mismatch(check, options, "" if got is None else str(got))


def _wording(expect: Expect, ending: Ending) -> Iterator[Failure]:
    replies = [fold(reply) for reply in ending.replies] or [""]
    for words in expect.reply_contains:
        if fold(words) not in replies[-1]:
            yield Failure(check="reply_contains", expected=[words], got="")
    for words in expect.never_says:
        if any(fold(words) in reply for reply in replies):
            yield Failure(check="never_says", expected=[], got=words)


def _mismatch(check: str, options: Sequence[str | None], got: str) -> Failure:
    return Failure(check=check, expected=[str(option or "") for option in options], got=str(got))


def _unmasked(text: str) -> str:
    """An e-mail's dots are no mask, and neither is a decimal comma."""
    return text if "@" in text else re.sub(r"[\s./()+-]", "", text)


def _holds(text: str, words: str) -> bool:
    """12 is in "12 amostras" and in "12kb", but not in "120" or "12,5"."""
    before = r"(?<!\d)(?<!\d[.,])" if words[:1].isdigit() else r"(?<!\w)"
    after = r"(?![.,]?\d)" if words[-1:].isdigit() else r"(?!\.\w)" if "@" in words else ""
    return bool(re.search(before + re.escape(words) + after, text))
