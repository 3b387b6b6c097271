"""Plays a conversation through the real agents and dispatcher, and writes nothing."""

from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime

from django.utils.translation import gettext

from agents import engine
from agents.briefing import Briefing, Facts, Line
from agents.profile import Profile
from conversations import replies
from conversations.agent_loop import Ask, TurnResult, run_agents
from conversations.briefings import HISTORY_MESSAGES
from conversations.states import AGENT_OF_STATE, BOT_STATES, State
from core.errors import Conflict


@dataclass
class Rehearsal:
    """Set `state`, `facts` and `history` to start in the middle of a conversation."""

    profile: Profile
    _: KW_ONLY
    customer_name: str = ""
    phone: str = ""
    state: State = State.TRIAGE
    facts: Facts = field(default_factory=Facts)
    history: tuple[Line, ...] = ()
    handoff_reason: str = ""
    confirmed: bool = False
    reply: str = ""  # the last one, as the customer would read it

    @property
    def is_over(self) -> bool:
        return self.state not in BOT_STATES

    def say(self, text: str, now: datetime, ask: Ask = engine.ask) -> TurnResult:
        if self.is_over:
            raise Conflict(
                "rehearsal_over", gettext("The bot's part of this conversation is over.")
            )
        briefing = Briefing(
            AGENT_OF_STATE[self.state],
            self.profile,
            now,
            text,
            self.facts,
            tuple(self.history[-HISTORY_MESSAGES:]),
            self.customer_name,
        )
        result = run_agents(self.state, briefing, ask, phone=self.phone)
        self._follow(text, result, now)
        return result

    def _follow(self, text: str, result: TurnResult, now: datetime) -> None:
        for step in result.steps:
            if step.new_subject:  # a new session opens, with that request as its first message
                self.history, text = (), step.new_subject
        last = result.last
        self.state, self.facts, self.reply = last.state, last.facts, last.text
        self.handoff_reason, self.confirmed = last.handoff_reason, last.confirmed
        if self.state == State.HANDOFF_PENDING:
            self.reply = replies.handoff(self.profile.company, now, last.text)
        answer = Line("bot", self.reply, result.calls[-1].code if result.calls else None)
        self.history = (*self.history, Line("customer", text), answer)
