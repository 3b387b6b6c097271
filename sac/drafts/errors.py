from django_stubs_ext import StrOrPromise

from core.errors import ExplainedError


class NoLongerNeeded(ExplainedError):
    """The buyer was answered elsewhere, or the question is closed."""

    def __init__(self, code: str = "no_longer_needed", detail: StrOrPromise = "") -> None:
        super().__init__(code, detail)
