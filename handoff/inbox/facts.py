from dataclasses import dataclass


@dataclass(frozen=True)
class Fact:
    """One value on the handoff card."""

    key: str
    label: str
    value: str
    check: str = ""  # "confirmed", "valid", "invalid", "missing" or "optional"
    message_id: int | None = None
    origin: str = ""  # in words, when no message gave it
