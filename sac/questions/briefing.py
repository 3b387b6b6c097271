"""All that is known when a question is answered. Plain values."""

import re
from dataclasses import dataclass, field

from core.text import fold
from sac.snapshots import EarlierQuestion, Listing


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
    is_suspect: bool = False


def terms(text: str) -> list[str]:
    """Without case, accents or punctuation, except what tells S23+ from S23 and 1/2 from 1.2."""
    return re.findall(r"\d+(?:[.,/]\d+)+|[^\W_]+|[+%]", fold(text))
