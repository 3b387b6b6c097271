"""A customer talking to the guided engine through the agent loop."""

from dataclasses import replace
from datetime import UTC, datetime

from agents.briefing import Briefing, Completion, Line
from agents.codes import Agent
from agents.guided import respond
from conversations.bot.agent_loop import run_agents
from conversations.bot.dispatcher import Verdict
from conversations.states import State

NOW = datetime(2026, 3, 3, 15, tzinfo=UTC)


def ask(briefing):
    return Completion(briefing.agent, "guided", output=respond(briefing))


class Chat:
    def __init__(self, profile, returning=None, phone=""):
        self.briefing = Briefing(
            Agent.TRIAGEM, profile, NOW, "", customer_name="ana exemplo", returning=returning
        )
        self.state, self.phone = State.TRIAGE, phone
        self.gaps = []
        self.ended = ""  # a handoff reason, "confirmed", or the service that is out of scope

    @property
    def facts(self):
        return self.briefing.facts

    def say(self, *messages):
        """The last reply. Run pytest with -s to read the conversation."""
        for text in messages:
            assert not self.ended
            turn = run_agents(self.state, replace(self.briefing, text=text), ask, phone=self.phone)
            assert {call.verdict for call in turn.calls} == {Verdict.ACCEPTED}
            self.gaps += [call.gap for call in turn.calls if call.gap]
            last, history = turn.last, (*self.briefing.history, Line("customer", text))
            for step in turn.steps:
                history = (Line("customer", step.new_subject),) if step.new_subject else history
            history += (line := Line("bot", last.text, turn.calls[-1].code, last.options),)
            self.briefing = replace(self.briefing, facts=last.facts, history=history)
            self.state = last.state
            self.ended = last.handoff_reason or last.out_of_scope_service
            self.ended = "confirmed" if last.confirmed else self.ended
            print(f"> {text}\n{last.text}\n")
            assert last.text.strip()
        return line.with_options
