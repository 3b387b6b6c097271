"""A case's recorded answers, which stand in for the company's systems."""

from collections.abc import Mapping

from agents.briefing import Consultation
from agents.lookups import running
from agents.lookups.definitions import Lookup
from backoffice.evaluation.case_format import Recording, Start
from core.text import fold


def look_up(start: Start, lookup: Lookup, arguments: Mapping[str, object]) -> Consultation:
    """What was not recorded is not found. No system is ever asked."""
    given = running.given(lookup, arguments)
    recording = next((one for one in start.lookups if _fits(one, lookup, given)), None)
    if recording and recording.answer is None:
        return Consultation(lookup.code, given, recording.outcome, recording.text)
    result = running.read(lookup, recording and recording.answer, phone=start.phone)
    return Consultation(lookup.code, given, result.outcome.value, result.text)


def _fits(recording: Recording, lookup: Lookup, given: Mapping[str, str]) -> bool:
    return fold(recording.code) == fold(lookup.code) and all(
        fold(given.get(key, "")) == fold(value) for key, value in recording.arguments.items()
    )
