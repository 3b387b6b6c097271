from django.db.models import QuerySet

from agents.models import Trace
from core.personal import Part, declare


def blank(traces: QuerySet[Trace]) -> None:
    """The figures stay, for the reports."""
    traces.update(output="", detail="", gap="", searches=[], lookups=[])


declare(Part("model_calls", Trace, contact="contact_id", session="subject", expire=blank))
