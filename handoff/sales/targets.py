"""The sales systems. Another one is a settings model, a `send` function and a line here."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import F, QuerySet, Value

from core import compiled
from handoff.models import EGestor, HubSpot, SalesRecord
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


def configured() -> dict[str, bool]:
    """The systems that are on, and whether each takes unconfirmed leads."""
    return dict(_active())


@compiled.rows
def _active() -> QuerySet[HubSpot, tuple[str, bool]]:
    crm = HubSpot.objects.filter(active=True).values_list(
        Value(SalesRecord.Target.HUBSPOT.value), F("project_unconfirmed")
    )
    erp = EGestor.objects.filter(active=True).values_list(
        Value(SalesRecord.Target.EGESTOR.value), Value(False)
    )
    return crm.union(erp, all=True)
