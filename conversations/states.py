"""The states of a session and the legal edges between them."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.codes import Agent
from core.errors import Conflict


class State(models.TextChoices):
    NEW = "NEW", _("New")
    TRIAGE = "TRIAGE", _("Triage")
    QUALIFYING = "QUALIFYING", _("Qualifying")
    DATA_COLLECT = "DATA_COLLECT", _("Collecting details")
    CONFIRM = "CONFIRM", _("Confirming")
    HANDOFF_PENDING = "HANDOFF_PENDING", _("Waiting for a person")
    HUMAN = "HUMAN", _("With a person")
    CLOSED = "CLOSED", _("Closed")
    OUT_OF_SCOPE = "OUT_OF_SCOPE", _("Out of scope")


_HAND_OFF_OR_CLOSE = {State.HANDOFF_PENDING, State.CLOSED}

LEGAL_TRANSITIONS: dict[State, set[State]] = {
    State.NEW: {State.TRIAGE},
    State.TRIAGE: {State.TRIAGE, State.QUALIFYING, State.OUT_OF_SCOPE, *_HAND_OFF_OR_CLOSE},
    State.QUALIFYING: {State.QUALIFYING, State.DATA_COLLECT, *_HAND_OFF_OR_CLOSE},
    State.DATA_COLLECT: {State.DATA_COLLECT, State.CONFIRM, *_HAND_OFF_OR_CLOSE},
    State.CONFIRM: {State.DATA_COLLECT, *_HAND_OFF_OR_CLOSE},
    State.HANDOFF_PENDING: {State.HUMAN},
    State.HUMAN: {State.CLOSED},
    State.CLOSED: set(),
    State.OUT_OF_SCOPE: set(),
}

AGENT_OF_STATE = {
    State.TRIAGE: Agent.TRIAGEM,
    State.QUALIFYING: Agent.QUALIFICACAO,
    State.DATA_COLLECT: Agent.COLETA,
    State.CONFIRM: Agent.COLETA,
}
BOT_STATES = tuple(AGENT_OF_STATE)
TERMINAL_STATES = (State.CLOSED, State.OUT_OF_SCOPE)
ACTIVE_STATES = tuple(state for state in State if state not in TERMINAL_STATES)


def sources_of(target: State) -> list[str]:
    return [source for source, targets in LEGAL_TRANSITIONS.items() if target in targets]


class IllegalTransition(Conflict):
    """The edge does not exist."""

    def __init__(self, source: str, target: str) -> None:
        names = {"source": State(source).label, "target": State(target).label}
        message = _("A conversation cannot go from “%(source)s” to “%(target)s”.") % names
        super().__init__("illegal_transition", message)


class LostRace(Conflict):
    """The edge exists, but someone else changed the session first."""
