from core.models.audit import AuditEntry
from core.models.company import Company, Singleton
from core.models.departments import Department
from core.models.jobs import Job, Leased
from core.models.throttling import Tally
from core.models.users import ApiToken, Role, User

__all__ = [
    "ApiToken",
    "AuditEntry",
    "Company",
    "Department",
    "Job",
    "Leased",
    "Role",
    "Singleton",
    "Tally",
    "User",
]
