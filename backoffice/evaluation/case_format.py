"""What a replay case holds, and what is wrong with one that does not fit."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from django.utils.translation import gettext as _
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import PydanticCustomError

from agents.pricing import bare_amount, brazilian_number
from conversations.states import State
from core.reasons import HandoffReason
from core.text import storable

MAX_MESSAGES = 50
T = TypeVar("T")


class InvalidCases(Exception):
    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _number(text: str) -> str:
    if (value := brazilian_number(text) or bare_amount(text)) is None:
        raise PydanticCustomError("no_number", "no number")
    return f"{value:f}" if value.as_tuple().exponent != -3 else f"{value:.4f}"  # 1.234 is ambiguous


Number = Annotated[str, AfterValidator(_number)]
Text = Annotated[str, AfterValidator(storable)]
Words = Annotated[str, StringConstraints(min_length=1, max_length=4096), AfterValidator(storable)]
Several = Annotated[list[T], BeforeValidator(_listed)]
AnyOf = Annotated[list[T], BeforeValidator(_listed), Field(min_length=1)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)


class EarlierLine(_Part):
    author: Literal["customer", "bot", "operator"]
    text: Words
    code: int | None = None


class Recording(_Part):
    """A system's whole `answer`, or the `outcome` and `text` that the agent saw."""

    code: Words
    arguments: dict[Words, Text] = {}
    answer: JsonValue = None
    outcome: Literal["found", "not_found", "bad_arguments", "failed"] = "found"
    text: Text = ""

    @model_validator(mode="after")
    def _has_something_to_show(self) -> Self:
        if self.answer is None and self.outcome == "found":
            try:
                json.loads(self.text)
            except (ValueError, RecursionError):
                raise PydanticCustomError("no_answer", "no answer") from None
        return self


class Start(_Part):
    state: Literal["TRIAGE", "QUALIFYING", "DATA_COLLECT", "CONFIRM"] = "TRIAGE"
    service: Text = ""
    segment: Text = ""
    intent: Text = ""
    qualification_data: dict[Words, Text] = {}
    cadastral_data: dict[Words, Text] = {}
    history: list[EarlierLine] = []
    phone: Text = ""
    lookups: list[Recording] = []


class Expect(_Part):
    """An empty list or mapping is not checked. `None` stands for "has no value"."""

    state: AnyOf[State] = []
    handoff_reason: AnyOf[HandoffReason | None] = []
    confirmed: AnyOf[bool] = []
    department: AnyOf[Words | None] = []
    resolved: AnyOf[bool] = []
    opt_out: AnyOf[bool] = []
    service: AnyOf[Words | None] = []
    qualification_data: dict[Words, AnyOf[Words | None]] = {}
    cadastral_data: dict[Words, AnyOf[Words | None]] = {}
    items: dict[Words, AnyOf[Number | None]] = {}  # all of them, each with its quantity
    total: AnyOf[Number | None] = []
    reply_contains: Several[Words] = []
    never_says: Several[Words] = []


class CaseSpec(_Part):
    name: Annotated[str, StringConstraints(min_length=1, max_length=200), AfterValidator(storable)]
    tags: Several[Words] = []
    start: Start = Start()
    messages: Annotated[Several[Words], Field(min_length=1, max_length=MAX_MESSAGES)]
    expect: Expect = Expect()

    def plain(self) -> dict[str, Any]:
        """As JSON, in one spelling, so that equal cases compare equal."""
        given = self.model_dump(mode="json", exclude_defaults=True)
        return {"tags": [], "start": {}, "expect": {}, **given}


def parse_case(data: object) -> CaseSpec:
    try:
        return CaseSpec.model_validate(data)
    except ValidationError as error:
        raise InvalidCases(*map(_problem, error.errors())) from None


def _problem(error: Mapping[str, Any]) -> str:
    path = ".".join(str(part + 1 if isinstance(part, int) else part) for part in error["loc"])
    return f"{path}: {_cause(error)}" if path else _cause(error)


def _cause(error: Mapping[str, Any]) -> str:
    limits = error.get("ctx", {})
    match error["type"]:
        case "missing" | "too_short" | "string_too_short":
            return _("It cannot be missing or empty.")
        case "extra_forbidden":
            return _("Unknown key. Use one of: %s.") % ", ".join(_keys_beside(error["loc"]))
        case "enum" | "literal_error":
            choices: str = limits["expected"].replace(" or ", ", ")
            return _("Use one of these values: %s.") % choices
        case "too_long" | "string_too_long":
            return _("It is too long: the limit is %d.") % int(limits["max_length"])
        case "model_type" | "dict_type":
            return _("Write it as “key: value” pairs.")
        case "list_type":
            return _("Write it as a list.")
        case "bool_parsing" | "bool_type":
            return _("Write true or false.")
        case "no_number":
            return _("Write a number, such as 1000 or 164,90.")
        case "no_answer":
            return _("Give an “answer”, a “text” in JSON, or another “outcome”.")
        case "int_parsing" | "int_type":
            return _("Write a whole number.")
    return _("Write it as text, in quotes.")


def _keys_beside(path: tuple[str | int, ...]) -> list[str]:
    parts: dict[str | int, type[_Part]] = {
        "start": Start,
        "history": EarlierLine,
        "expect": Expect,
        "lookups": Recording,
    }
    owner = next((parts[step] for step in reversed(path[:-1]) if step in parts), CaseSpec)
    return list(owner.model_fields)
