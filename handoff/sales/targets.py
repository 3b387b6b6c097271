"""The sales systems. Another one is a settings model, a `send` function and a line here."""

from collections.abc import Callable
from dataclasses import dataclass

from core import sql
from handoff.models import SalesRecord
from handoff.sales import egestor, hubspot
from handoff.sales.leads import Lead, Memory


@dataclass(frozen=True)
class Target:
    send: Callable[[Lead, Memory], None]  # safe to repeat; raises a ProviderFailure
    follows_state: bool


TARGETS: dict[str, Target] = {
    SalesRecord.Target.HUBSPOT: Target(hubspot.send, follows_state=True),
    SalesRecord.Target.EGESTOR: Target(egestor.send, follows_state=False),
}
# Asked at every change of state.
_ACTIVE = """SELECT %s, project_unconfirmed FROM handoff_hubspot WHERE active
    UNION ALL SELECT %s, false FROM handoff_egestor WHERE active"""


def configured() -> dict[str, bool]:
    """The systems that are on, and whether each takes unconfirmed leads."""
    active = sql.rows(_ACTIVE, SalesRecord.Target.HUBSPOT.value, SalesRecord.Target.EGESTOR.value)
    return {name: bool(takes_unconfirmed) for name, takes_unconfirmed in active}
