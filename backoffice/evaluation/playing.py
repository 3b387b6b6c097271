"""Plays one case through the real agents and dispatcher. It writes nothing."""

import logging
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

from agents.briefing import Facts, Line
from agents.profile import Profile
from backoffice.evaluation import recordings
from backoffice.evaluation.case_format import CaseSpec, Start
from backoffice.evaluation.judging import Ending, Failure, judge
from backoffice.rehearsal import Rehearsal
from conversations.bot.agent_loop import Call, TurnResult
from conversations.states import State
from core.text import digits

logger = logging.getLogger(__name__)


@dataclass
class Outcome:
    failures: list[Failure] = field(default_factory=list)
    transcript: list[dict[str, Any]] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)

    @property
    def answered(self) -> bool:
        return not any(failure["check"] in ("silence", "crash") for failure in self.failures)


def fixed_moment(profile: Profile) -> datetime:
    """The first open moment from a Tuesday morning, so that no score depends on the clock."""
    schedule = profile.company.schedule
    morning = datetime(2026, 3, 3, 10, tzinfo=schedule.zone)
    return schedule.next_opening(morning) or morning


def play(case: CaseSpec, profile: Profile) -> Outcome:
    outcome = Outcome()
    try:
        ending = _converse(case, profile, outcome)
    except Exception as error:  # a finding of this trial, and no reason to lose the others
        logger.exception("A replay test crashed")
        outcome.failures.append(Failure(check="crash", expected=[], got=type(error).__name__))
    else:
        outcome.failures += judge(case.expect, ending)
    return outcome


def _converse(case: CaseSpec, profile: Profile, outcome: Outcome) -> Ending:
    rehearsal, now = _rehearsal_at(case.start, profile), fixed_moment(profile)
    for text in case.messages:
        turn = rehearsal.say(text, now)
        outcome.calls += turn.calls
        outcome.transcript.append(_entry(text, rehearsal, turn))
        if not rehearsal.reply and rehearsal.state != State.HANDOFF_PENDING:
            outcome.failures.append(Failure(check="silence", expected=[], got=text))
        if rehearsal.is_over:
            break
    replies = [entry["reply"] for entry in outcome.transcript]
    reason = str(rehearsal.handoff_reason or "")
    return Ending(
        rehearsal.state,
        reason,
        rehearsal.confirmed,
        rehearsal.facts,
        replies,
        rehearsal.department,
        rehearsal.opted_out,
    )


def _rehearsal_at(start: Start, profile: Profile) -> Rehearsal:
    return Rehearsal(
        profile,
        phone=digits(start.phone),
        look_up=partial(recordings.look_up, start),
        state=State(start.state),
        facts=Facts(**start.model_dump(exclude={"state", "history", "phone", "lookups"})),
        history=tuple(Line(line.author, line.text, line.code) for line in start.history),
    )


def _entry(text: str, rehearsal: Rehearsal, turn: TurnResult) -> dict[str, Any]:
    calls = [
        {
            "task": call.completion.task,
            "output": call.completion.output,
            "verdict": call.verdict,
            "detail": call.detail or call.completion.detail,
        }
        for call in turn.calls
    ]
    return {"text": text, "reply": rehearsal.reply, "state": rehearsal.state, "calls": calls}
