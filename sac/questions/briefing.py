"""All that is known when a question is answered. Plain values."""

import re
from dataclasses import dataclass, field

from agents.knowledge.search import Found
from core.text import fold
from sac.snapshots import EarlierQuestion, Listing

ENOUGH_COVERAGE = 0.5  # of the question's words


@dataclass(frozen=True)
class Kept:
    question: str
    answer: str
    for_listing: bool


@dataclass(frozen=True)
class QuestionBriefing:
    text: str
    listing: Listing | None = None
    earlier_questions: list[EarlierQuestion] = field(default_factory=list)
    policies: str = ""
    kept: list[Kept] = field(default_factory=list)  # most relevant first
    passages: list[Found] = field(default_factory=list)
    is_suspect: bool = False

    @property
    def is_documented(self) -> bool:
        """In a large manual, some passage shares a word with nearly any question."""
        return any(passage.coverage >= ENOUGH_COVERAGE for passage in self.passages)


def terms(text: str) -> list[str]:
    """Without case, accents or punctuation, except what tells S23+ from S23 and 1/2 from 1.2."""
    return re.findall(r"\d+(?:[.,/]\d+)+|[^\W_]+|[+%]", fold(text))
