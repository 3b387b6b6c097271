"""The action codes. An integer means nothing alone: the agent that says it picks the table."""

from enum import IntEnum, StrEnum


class Agent(StrEnum):
    TRIAGEM = "triagem"
    QUALIFICACAO = "qualificacao"
    COLETA = "coleta"


class TriagemCode(IntEnum):
    NEED_MORE_INFO = 1
    SEGMENT_INTENT_OK = 2
    HANDOFF = 3
    OUT_OF_PORTFOLIO = 4
    GENERAL_QUESTION_ANSWERED = 5


class QualificacaoCode(IntEnum):
    QUALIFYING = 1
    SERVICE_IDENTIFIED = 2
    QUESTION_ANSWERED = 3
    HANDOFF = 4
    AMBIGUOUS_OPTIONS = 5


class ColetaCode(IntEnum):
    COLLECTING = 1
    SUMMARY_PRESENTED = 2
    CORRECTION = 3
    CONFIRMATION_OK = 4
    HANDOFF = 5
    QUESTION_ANSWERED = 6


class GlobalCode(IntEnum):
    SUBJECT_CHANGE_CONFIRMATION = 97
    SUBJECT_CHANGE = 98
    CONTEXT_NEEDED = 99


CODES: dict[Agent, tuple[IntEnum, ...]] = {
    Agent.TRIAGEM: (*TriagemCode, *GlobalCode),
    Agent.QUALIFICACAO: (*QualificacaoCode, *GlobalCode),
    Agent.COLETA: (*ColetaCode, *GlobalCode),
}

SERVICE_INTENT = "servico"
# Valid beside any company's segments, so that none has to be asked or guessed. It stores nothing.
UNKNOWN_SEGMENT = "NAO_INFORMADO"

# Keys of the action object itself, which can never name a parameter or a registration field.
RESERVED_KEYS = frozenset({
    "s", "segment", "intent", "empresa_detectada", "handoff_reason", "out_of_scope_service",
    "servico", "qualification_data", "cadastral_data", "opcoes_apresentadas",
    "subject_change_confirmed", "context_needed",
})  # fmt: skip
