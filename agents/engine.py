"""Who plays the agents: the model if one is configured, otherwise the guided engine."""

from collections.abc import Sequence
from dataclasses import replace

from agents import guided, prompts
from agents.briefing import Briefing, Completion, Excerpt, Facts, Line
from agents.llm import chat
from agents.parser import UnusableOutput, parse_text
from agents.profile import Profile

GUIDED = "guided"
SUMMARY_TASK = "summary"
SUGGESTION_TASK = "suggestion"


def ask(briefing: Briefing) -> Completion:
    """One agent's raw output. A model's failure comes back in `failure`."""
    task = briefing.agent.value
    if not chat.is_configured():
        return Completion(task, GUIDED, output=guided.respond(briefing))
    return chat.complete(
        task,
        prompts.build_messages(briefing),
        timeout=briefing.profile.company.llm_timeout_seconds,
        prompt_version=prompts.prompt_version(
            briefing.profile, briefing.agent, briefing.number_instructions
        ),
        company=briefing.profile.company,
    )


def summarize(profile: Profile, facts: Facts, history: Sequence[Line]) -> Completion:
    """Plain text for the operator. The output is empty in guided mode or if none is usable."""
    if not chat.is_configured():
        return Completion(SUMMARY_TASK, GUIDED)
    completion = chat.complete(
        SUMMARY_TASK,
        prompts.build_summary_messages(facts, history),
        timeout=profile.company.llm_timeout_seconds,
        prompt_version=prompts.summary_version(),
        company=profile.company,
    )
    return _as_prose(completion)


def suggest(
    profile: Profile,
    facts: Facts,
    history: Sequence[Line],
    found: Sequence[Excerpt],
    *,
    timeout: float,
) -> Completion:
    """A reply for an operator to review. It needs a model; the output is empty if unusable."""
    completion = chat.complete(
        SUGGESTION_TASK,
        prompts.build_suggestion_messages(profile, facts, history, found),
        timeout=timeout,
        prompt_version=prompts.suggestion_version(profile),
        company=profile.company,
    )
    return _as_prose(completion)


def _as_prose(completion: Completion) -> Completion:
    try:
        return replace(completion, output=parse_text(completion.output))
    except UnusableOutput as error:
        return replace(completion, output="", detail=error.problem)
