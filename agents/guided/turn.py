"""One call as the engine sees it, and the replies that every agent can give."""

import json
import re
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from agents.briefing import Briefing
from agents.codes import Agent, ColetaCode, GlobalCode, QualificacaoCode, TriagemCode
from agents.profile import Profile
from core.reasons import HandoffReason

UNSURE = "Desculpe, não entendi."
NOT_FOUND = "Não encontrei isso no nosso catálogo."
NO_ANSWER = "Não tenho essa informação. Para falar com a equipe, escreva *atendente*."

_NOTES = re.compile(r"(?m)^(?:[ \t]*\[[^\]\n]*\])+")
_HANDOFF = {
    Agent.TRIAGEM: TriagemCode.HANDOFF,
    Agent.QUALIFICACAO: QualificacaoCode.HANDOFF,
    Agent.COLETA: ColetaCode.HANDOFF,
}
_ANSWERED = {
    Agent.TRIAGEM: TriagemCode.GENERAL_QUESTION_ANSWERED,
    Agent.QUALIFICACAO: QualificacaoCode.QUESTION_ANSWERED,
    Agent.COLETA: ColetaCode.QUESTION_ANSWERED,
}


@dataclass(frozen=True)
class Reply:
    code: int
    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)

    def adding(self, **data: Any) -> "Reply":
        return Reply(self.code, self.text, self.data | data)

    def as_output(self) -> str:
        return f"{json.dumps({'s': self.code, **self.data}, ensure_ascii=False)}\n{self.text}"


@dataclass(frozen=True)
class Turn:
    briefing: Briefing
    text: str  # without notes such as [imagem]
    questions: str
    statements: str
    answer: str = ""  # to the questions, if the company's data has one

    @property
    def profile(self) -> Profile:
        return self.briefing.profile

    @property
    def bot_lines(self) -> list[str]:
        """Newest first. Offering a change of subject leaves the earlier question open."""
        aside = GlobalCode.SUBJECT_CHANGE_CONFIRMATION
        history = reversed(self.briefing.history)
        return [line.text for line in history if line.author == "bot" and line.code != aside]

    @property
    def asked(self) -> str:
        return next(iter(self.bot_lines), "")

    @property
    def all_said(self) -> str:
        earlier = [line.text for line in self.briefing.history if line.author == "customer"]
        return "\n".join([*map(without_notes, earlier), self.text])

    def streak(self, *phrases: str) -> int:
        """How many of the latest replies in a row had one of the phrases."""
        return len(list(takewhile(lambda line: any(p in line for p in phrases), self.bot_lines)))

    def stay(self, *parts: str) -> Reply:
        """Reply without learning anything."""
        return Reply(_ANSWERED[self.briefing.agent], paragraphs(*parts))

    def hand_off(self, reason: HandoffReason, lead: str = "", **data: str) -> Reply:
        text = f"{lead} {self.profile.company.text_handoff}".strip()
        return Reply(_HANDOFF[self.briefing.agent], text, {"handoff_reason": reason, **data})

    def unsure(self, question: str, apology: str = "") -> Reply:
        """Ask again, but only once."""
        if self.streak(UNSURE, NO_ANSWER, NOT_FOUND):
            reply = self.hand_off(HandoffReason.UNCERTAINTY, "Não consegui resolver por aqui.")
        else:
            reply = self.stay(apology or (NO_ANSWER if self.questions else UNSURE), question)
        return reply.adding(sem_resposta=self.questions) if self.questions else reply


def without_notes(text: str) -> str:
    """What the customer typed or said: a caption, but not the ad or the quote before it."""
    return _NOTES.sub("", text)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
