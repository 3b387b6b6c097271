"""A gap and its answer as the text of an article, without personal data. Nothing is stored."""

import re

from agents.profile import current_profile
from backoffice.evaluation import anonymising
from backoffice.evaluation.scrubbing import NAME, Personal, Scrubber, introduced_names
from backoffice.evaluation.stand_ins import StandIns
from backoffice.gaps.finding import Answer, messages_of, session_of
from backoffice.gaps.grouping import Gap
from core.models import User

REMOVED = "[removido]"
MAX_TITLE = 200
# A buyer's name is not stored, so only the greeting gives it away.
_GREETED = re.compile(
    r"\b(?i:ol[áa]|oi|bom dia|boa tarde|boa noite|prezad[oa]|obrigad[oa]),? "
    r"([A-ZÀ-Ý][^\W\d_]+(?: [A-ZÀ-Ý][^\W\d_]+)?)(?=[!,.]|$)"
)


class _Blanks(StandIns):
    """An agent would give a made-up phone or address to customers as the company's own."""

    def name(self, text: str) -> str:
        return REMOVED

    def labelled(self, label: str, text: str) -> str:
        return REMOVED

    email = phone = document = number = link = handle = name

    def street(self, name: str) -> str:
        return REMOVED


def proposal(gap: Gap, answer: Answer | None, user: User) -> dict[str, str]:
    """Both come from one conversation, whose customer's data is known and so can be found."""
    asked, content = (answer.asked, answer.text) if answer else (gap.asked[-1], "")
    profile, both = current_profile(), f"{asked.text}\n{content}"
    known = [*introduced_names(both), *(Personal(NAME, name) for name in _GREETED.findall(both))]
    if session := session_of(asked, user):
        known += anonymising.personal_data(session, list(messages_of(session, user)), profile)
    if answer and answer.author:
        known.append(Personal(NAME, answer.author.name))
    scrubber = Scrubber(known, anonymising.vocabulary(profile), stand_ins=_Blanks())
    title = " ".join(scrubber.scrub(asked.text).split())
    return {"title": title[:MAX_TITLE], "content": scrubber.scrub(content)}
