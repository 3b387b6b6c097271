"""Plays a conversation through the real agents and dispatcher, and writes nothing."""

from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime

from django.utils.translation import gettext

from agents import engine
from agents.briefing import Briefing, Facts, Line
from agents.profile import Profile
from conversations import replies
from conversations.bot.agent_loop import Ask, LookUp, TurnResult, run_agents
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
    look_up: LookUp | None = None  # recorded answers, in place of the company's systems
    state: State = State.TRIAGE
    facts: Facts = field(default_factory=Facts)
    history: tuple[Line, ...] = ()
    handoff_reason: str = ""
    confirmed: bool = False
    department: str = ""  # the code that an agent chose
    opted_out: bool = False
    reply: str = ""  # the last one, as the customer would read it where there are no buttons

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
        result = run_agents(self.state, briefing, ask, phone=self.phone, look_up=self.look_up)
        self._follow(text, result, now)
        return result

    def _follow(self, text: str, result: TurnResult, now: datetime) -> None:
        for step in result.steps:
            if step.new_subject:  # a new session opens, with that request as its first message
                self.history, text = (), step.new_subject
        last = result.last
        self.state, self.facts, said = last.state, last.facts, last.text
        self.department = last.department.code if last.department else ""
        self.opted_out |= result.opts_out
        self.handoff_reason, self.confirmed = last.handoff_reason, last.confirmed
        if self.state == State.HANDOFF_PENDING:
            schedule = last.department.schedule if last.department else None
            said = replies.handoff(self.profile.company, now, said, schedule)
        answer = Line("bot", said, result.calls[-1].code if result.calls else None, last.options)
        self.reply = answer.with_options
        self.history = (*self.history, Line("customer", text), answer)
