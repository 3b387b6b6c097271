"""What Mercado Livre does not let a seller write. Pure: no database, network or clock."""

from sac.compliance.check import violations
from sac.compliance.spans import Rule, Span

__all__ = ["Rule", "Span", "violations"]
