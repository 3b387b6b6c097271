from core.models import AuditEntry, User


def record(action: str, *, actor: User | None, external_id: object = "", **data: object) -> None:
    """Call it in the transaction of the change. No actor means the system."""
    AuditEntry.objects.create(action=action, actor=actor, external_id=str(external_id), data=data)
