from typing import Any
from uuid import UUID

from agents.briefing import Completion
from agents.models import Trace


def trace_of(completion: Completion, turn: UUID, subject: object, **judgement: Any) -> Trace:
    """An unsaved trace. `judgement` sets its other fields: what code did with the output."""
    return Trace(
        turn=turn,
        subject=str(subject),
        task=completion.task,
        model=completion.model,
        prompt_version=completion.prompt_version,
        output=completion.output,
        milliseconds=completion.milliseconds,
        input_tokens=completion.input_tokens,
        cached_tokens=completion.cached_tokens,
        output_tokens=completion.output_tokens,
        **{"detail": completion.detail, **judgement},
    )
