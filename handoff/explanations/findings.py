"""The passages, searches and lookups that a call was given, as a trace keeps them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from agents.knowledge.search import recall
from agents.lookups.running import Outcome

Rows = Sequence[Mapping[str, Any]]

_OUTCOMES = {
    Outcome.FOUND: _("The system answered, and the agent saw only this."),
    Outcome.NOT_FOUND: _("Nothing was found, or the record is someone else's."),
    Outcome.BAD_ARGUMENTS: _("An argument was missing or refused, so the system was not asked."),
    Outcome.FAILED: _("The system gave no usable answer."),
}


@dataclass(frozen=True)
class Findings:
    passages: Rows
    searches: Rows
    lookups: Rows


def findings_of(passages: Rows, searches: Rows, lookups: Rows) -> Findings:
    """A passage's text is read again, and is missing once its document is withdrawn."""
    ids = [passage["id"] for passage in passages]
    texts = {found.reference: found.text for found in recall(ids, internal=True)} if ids else {}
    return Findings(
        [{**passage, "text": texts.get(passage["id"], "")} for passage in passages],
        searches,
        [
            {
                "code": lookup["code"],
                "arguments": ", ".join(f"{k}: {v}" for k, v in lookup["arguments"].items()),
                "outcome": _OUTCOMES[lookup["outcome"]],
                "shown": lookup["text"] if lookup["outcome"] == Outcome.FOUND else "",
            }
            for lookup in lookups
        ],
    )
