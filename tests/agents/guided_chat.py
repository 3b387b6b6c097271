"""A customer talking to the guided engine, with the session kept in memory."""

import json
from dataclasses import replace
from datetime import UTC, datetime

from agents.briefing import Briefing, Facts, Line
from agents.codes import CODES, Agent
from agents.guided import respond
from agents.validation import invalid_fields

NOW = datetime(2026, 3, 3, 15, tzinfo=UTC)


class Chat:
    """Applies each action code as the dispatcher does, and refuses one that it would refuse."""

    def __init__(self, profile, returning=None):
        self.briefing = Briefing(
            Agent.TRIAGEM, profile, NOW, "", customer_name="ana exemplo", returning=returning
        )
        self.ended = ""  # a handoff reason, "confirmed" or "out_of_scope"
        self.action = {}

    @property
    def facts(self):
        return self.briefing.facts

    def say(self, *messages):
        for text in messages:
            assert not self.ended
            self._set(text=text, just_arrived=False, knowledge=())
            reply = next(filter(None, (self._step() for _ in range(8))))
            lines = Line("customer", self.briefing.text), Line("bot", reply, self.action["s"])
            self._set(history=(*self.briefing.history, *lines))
            print(f"> {text}\n{reply}\n")
        return reply

    def _set(self, **changes):
        self.briefing = replace(self.briefing, **changes)

    def _learn(self, **changes):
        self._set(facts=replace(self.facts, **changes))

    def _step(self):
        head, _, text = respond(self.briefing).partition("\n")
        self.action = action = json.loads(head)
        code, agent, profile = action["s"], self.briefing.agent, self.briefing.profile
        assert code in CODES[agent]
        if code == 99:
            return self._set(knowledge=(profile.article(action["context_needed"]),))
        assert text.strip()
        if code == 98:
            request = self.facts.pending_subject_change_text
            self._set(agent=Agent.TRIAGEM, text=request, facts=Facts(), history=())
            return self._set(just_arrived=True, confirming=False)
        self._learn(pending_subject_change_text=self.briefing.text if code == 97 else "")
        self.ended = action.get("handoff_reason", "")
        if code == 97 or self.ended:
            return text
        return getattr(self, f"_{agent}")(code, action, text, profile)

    def _triagem(self, code, action, text, profile):
        self.ended = "out_of_scope" if code == 4 else ""
        if code != 2:
            return text
        assert action.get("segment", "") in (profile.company.segments or [""])
        self._learn(segment=action.get("segment", ""))
        return self._set(agent=Agent.QUALIFICACAO, just_arrived=True)

    def _qualificacao(self, code, action, text, profile):
        if code in (1, 2):
            data = self.facts.qualification_data | action["qualification_data"]
            self._learn(service=action["servico"], qualification_data=data)
        if code != 2:
            return text
        assert all(p.key in data for p in profile.service(action["servico"]).parameters)
        return self._set(agent=Agent.COLETA, just_arrived=True)

    def _coleta(self, code, action, text, profile):
        data = self.facts.cadastral_data | {k: v for k, v in action.items() if k != "s"}
        self._learn(cadastral_data=data)
        self._set(confirming=code == 2)
        if code in (2, 4):
            assert not invalid_fields(profile.fields, data)
        self.ended = "confirmed" if code == 4 else ""
        return (
            f"{list(data.values())}\n{profile.company.text_summary_question}" if code == 2 else text
        )
