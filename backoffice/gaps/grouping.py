"""Puts different wordings of one question together. Pure."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from core.fulltext.stems import stems
from core.text import fold

ALIKE = 0.6  # of the words that either question has, the share that both have
MAX_TEXT = 500
_COURTESY = frozenset(
    stems(
        "oi olá bom boa dia tarde noite tudo bem favor obrigado obrigada gostaria queria quero "
        "saber dúvida pergunta informar vc vcs"
    )
)


@dataclass(frozen=True)
class Asked:
    trace_id: int
    subject: str  # a session's id, or "question:" and Mercado Livre's
    text: str
    at: datetime


@dataclass
class Gap:
    asked: list[Asked] = field(default_factory=list)  # oldest first

    @property
    def wordings(self) -> list[str]:
        """Commonest first."""
        counts = Counter(" ".join(one.text.split()) for one in self.asked)
        return sorted(counts, key=lambda text: (-counts[text], text))

    @property
    def question(self) -> str:
        return self.wordings[0]


def grouped(questions: Iterable[Asked]) -> list[Gap]:
    """Most asked first. Each joins the gap whose first question is most like it.

    Given oldest first, a new question never moves an earlier one to another gap.
    """
    gaps: dict[frozenset[str], Gap] = {}
    having: defaultdict[str, list[frozenset[str]]] = defaultdict(list)
    for one in questions:
        words = _words(one.text)
        shared = Counter(other for word in sorted(words) for other in having[word])
        likeness = {other: n / (len(words) + len(other) - n) for other, n in shared.items()}
        nearest = max(likeness, key=likeness.__getitem__, default=words)
        if likeness.get(nearest, 0) < ALIKE:
            nearest, gaps[words] = words, Gap()
            for word in words:
                having[word].append(words)
        gaps[nearest].asked.append(one)
    return sorted(gaps.values(), key=lambda gap: (len(gap.asked), gap.asked[-1].at), reverse=True)


def _words(text: str) -> frozenset[str]:
    return frozenset(stems(text[:MAX_TEXT])) - _COURTESY or frozenset([fold(text)])
