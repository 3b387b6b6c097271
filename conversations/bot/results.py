"""What the dispatcher is given, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from agents.briefing import Facts, Line
from agents.lookups.definitions import Lookup
from agents.parser import AgentReply, UnusableOutput
from agents.profile import Article, Department, Profile
from conversations.states import State


class Verdict(StrEnum):
    """What code made of an output. Stored in its trace."""

    ACCEPTED = "accepted"
    UNUSABLE = "unusable"
    INVENTED_PRICE = "invented_price"
    NO_OUTPUT = "no_output"
    BUDGET_SPENT = "budget_spent"
    UNKNOWN_SERVICE = "unknown_service"
    INCOMPLETE_SERVICE = "incomplete_service"
    INVALID_FIELDS = "invalid_fields"
    SUMMARY_FIRST = "summary_first"
    OLD_PRESS = "old_press"
    SUBJECT_UNCONFIRMED = "subject_unconfirmed"
    UNQUOTABLE = "unquotable"
    QUOTE_CHANGED = "quote_changed"
    QUOTE_EDITED = "quote_edited"
    KNOWLEDGE_MISSING = "knowledge_missing"
    KNOWLEDGE_BUDGET = "knowledge_budget"
    TOO_MANY_ATTEMPTS = "too_many_attempts"
    TOO_MANY_TURNS = "too_many_turns"
    UNHEARD_AUDIO = "unheard_audio"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Situation:
    state: State
    facts: Facts
    text: str  # what the customer wrote
    profile: Profile
    just_arrived: bool = False
    may_change_subject: bool = True
    context_requests: int = 0
    history: tuple[Line, ...] = ()
    read: tuple[str, ...] = ()  # the passages, lookups and notices that the agent was given
    old_press: bool = False
    reordered: bool = False  # the reply being judged changed the items or the adjustments


@dataclass(frozen=True)
class ActionResult:
    state: State
    facts: Facts
    text: str = ""  # for the customer; on a handoff, empty means the company's fixed text
    handoff_reason: str = ""
    department: Department | None = None  # the agent's choice, on a handoff
    options: tuple[str, ...] = ()  # offered with the text
    confirmed: bool = False
    resolved: bool = False  # the customer said that this was all
    passes_turn: bool = False  # the next state's agent answers the same input
    # Of s=99: load, search or look up, and ask again.
    article: Article | None = None
    search: str = ""
    lookup: Lookup | None = None
    arguments: Mapping[str, object] = field(default_factory=dict)
    opening: tuple[str, ...] = ()  # the customer's messages that open the next session
    out_of_scope_service: str = ""
    verdict: Verdict = Verdict.ACCEPTED
    detail: str = ""

    @property
    def new_subject(self) -> str:
        return "\n".join(self.opening)

    @property
    def needs_last_word(self) -> bool:
        """It stands only if the customer has written nothing since."""
        return self.confirmed or self.resolved


def fallback(facts: Facts, reason: str, verdict: Verdict, detail: str = "") -> ActionResult:
    """A handoff that code chose, so the customer reads the fixed text."""
    return ActionResult(
        State.HANDOFF_PENDING, facts, handoff_reason=reason, verdict=verdict, detail=detail
    )


def required_text(reply: AgentReply) -> str:
    if not reply.text:
        raise UnusableOutput("Faltou, depois do objeto JSON, a mensagem para o cliente.")
    return reply.text
