"""What an agent is told for one call, and what comes back. Plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any

from agents.codes import Agent
from agents.profile import Article, Profile


@dataclass(frozen=True)
class Facts:
    """What a session has learnt. The names are those of the session's fields."""

    segment: str = ""
    intent: str = ""
    empresa_detectada: str = ""
    service: str = ""
    qualification_data: Mapping[str, Any] = field(default_factory=dict)
    cadastral_data: Mapping[str, str] = field(default_factory=dict)
    pending_subject_change_text: str = ""
    validation_failures: int = 0


@dataclass(frozen=True)
class Line:
    author: str  # customer, bot or operator
    text: str
    code: int | None = None  # the action code behind a bot's line


@dataclass(frozen=True)
class Returning:
    """What agents may know of the contact's last session."""

    summary: str = ""
    operator: str = ""
    operator_message: str = ""
    # From the latest confirmed session, which need not be the last one.
    registration: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Repair:
    """An unusable output, and in Portuguese what was wrong with it."""

    output: str
    problem: str


@dataclass(frozen=True)
class Briefing:
    agent: Agent
    profile: Profile
    now: datetime
    text: str  # every unanswered message, one per line
    facts: Facts = field(default_factory=Facts)
    history: tuple[Line, ...] = ()  # oldest first, without `text`
    customer_name: str = ""
    confirming: bool = False  # the session is in CONFIRM
    # The previous agent passed the turn on, or a change of subject opened this session:
    # `text` was not written in answer to this agent.
    just_arrived: bool = False
    changed_subject: bool = False  # in this turn, so the chat goes on although `history` is empty
    knowledge: tuple[Article, ...] = ()  # loaded in this turn by s=99
    returning: Returning | None = None
    repair: Repair | None = None


@dataclass(frozen=True)
class Completion:
    """One call's result. `failure` is `llm_timeout` or `api_failure` when no output came."""

    task: str
    model: str
    output: str = ""
    failure: str = ""
    detail: str = ""
    prompt_version: str = ""
    milliseconds: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    cost: Decimal | None = None
    over_budget: bool = False  # so the call was not made
