from agents.models.catalog import (
    Adjustment,
    Article,
    ExtraColumn,
    Parameter,
    RegistrationField,
    Service,
)
from agents.models.instructions import Instructions
from agents.models.knowledge import Document, Passage, VectorBlock
from agents.models.lookups import Lookup
from agents.models.traces import Trace

__all__ = [
    "Adjustment",
    "Article",
    "Document",
    "ExtraColumn",
    "Instructions",
    "Lookup",
    "Parameter",
    "Passage",
    "RegistrationField",
    "Service",
    "Trace",
    "VectorBlock",
]
