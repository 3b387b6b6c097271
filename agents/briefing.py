"""What an agent is told for one call, and what comes back. Plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any

from agents.codes import Agent
from agents.profile import Article, Profile

CONFIRMATION_OPTIONS = ("Confirmar", "Corrigir")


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
    # Each `{servico, quantidade, qualification_data}`. `service` and `qualification_data`, above,
    # are the first one's.
    items: Sequence[Mapping[str, Any]] = field(default_factory=list)
    adjustments: Sequence[str] = field(default_factory=list)  # codes
    quote: Mapping[str, Any] | None = None  # `Quote.to_json()`
    seen_quote: Mapping[str, Any] | None = None  # the last one that the customer was shown
    quote_edited: bool = False  # by an operator, so no agent changes items, adjustments or quote
    # Ids only, newest first: each turn reads them again, and so misses those withdrawn since.
    passage_ids: Sequence[str] = field(default_factory=list)

    @property
    def all_items(self) -> list[Mapping[str, Any]]:
        """`service` alone means one item."""
        if not self.service:
            return []
        first, *others = self.items or [{}]
        known = {"servico": self.service, "qualification_data": dict(self.qualification_data)}
        return [{"quantidade": None, **first, **known}, *others]


@dataclass(frozen=True)
class Line:
    author: str  # customer, bot or operator
    text: str
    code: int | None = None  # the action code behind a bot's line
    options: Sequence[str] = ()  # offered with it, as buttons or a numbered list

    @property
    def with_options(self) -> str:
        """As it reads where there are no buttons."""
        numbered = (f"{place}. {option}" for place, option in enumerate(self.options, 1))
        return "\n".join([self.text, *numbered])


@dataclass(frozen=True)
class Returning:
    """What agents may know of the contact and of their last session."""

    summary: str = ""
    operator: str = ""
    operator_message: str = ""
    # The contact's known fields.
    registration: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Excerpt:
    """A passage of a document that customers may read, or of an article."""

    id: str
    text: str
    title: str
    source: str
    page: int | None = None

    @property
    def citation(self) -> dict[str, object]:
        """What a trace keeps: never the text, which its document may withdraw."""
        return {"id": self.id, "title": self.title, "source": self.source, "page": self.page}


@dataclass(frozen=True)
class Search:
    """One that an agent asked for by s=99."""

    query: str
    found: int  # passages and catalog items


@dataclass(frozen=True)
class Consultation:
    """A lookup that an agent asked for by s=99, with only what it may see of the answer."""

    code: str
    arguments: Mapping[str, str]
    outcome: str
    text: str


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
    passages: tuple[Excerpt, ...] = ()  # newest first
    searches: tuple[Search, ...] = ()  # made in this turn
    lookups: tuple[Consultation, ...] = ()  # made in this turn
    context_requests: int = 0  # how many s=99 this turn has spent
    returning: Returning | None = None
    repair: Repair | None = None
    notices: tuple[str, ...] = ()  # sent to the contact outside any session, oldest first
    number_instructions: str = ""
    department_id: int | None = None  # the session's so far
    old_press: bool = False  # `text` has a button of a message that is no longer our last


@dataclass(frozen=True)
class Completion:
    """One call's result. `failure` is `llm_timeout` or `api_failure` when no output came."""

    task: str
    model: str
    output: str = ""
    # What came before the token limit. It is kept apart, so that no task can take it for whole.
    cut_output: str | None = None
    failure: str = ""
    detail: str = ""
    prompt_version: str = ""
    milliseconds: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0
    cost: Decimal | None = None
    over_budget: bool = False  # so the call was not made
