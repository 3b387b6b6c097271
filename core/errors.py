"""Foreseen failures: what we refuse to a person, and what a provider refuses to us."""

from typing import ClassVar

from django_stubs_ext import StrOrPromise


class ExplainedError(Exception):
    """`code` is for programs, `detail` for people. Neither may hold a secret."""

    def __init__(self, code: str, detail: StrOrPromise = "") -> None:
        super().__init__(code)
        self.code, self.detail = code, str(detail)


class Refusal(ExplainedError):
    status: ClassVar[int]


class Invalid(Refusal):
    status = 400


class Forbidden(Refusal):
    status = 403


class Conflict(Refusal):
    """The state or the owner does not allow it."""

    status = 409


class ProviderFailure(ExplainedError):
    pass


class TemporaryFailure(ProviderFailure):
    """It provably did not happen, and may work later."""

    def __init__(self, code: str, detail: StrOrPromise = "", *, wait: float = 0) -> None:
        super().__init__(code, detail)
        self.wait = wait


class PermanentFailure(ProviderFailure):
    """It did not happen, and repeating it will not help."""


class UnknownOutcome(ProviderFailure):
    """It may have happened."""
