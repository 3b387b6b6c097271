"""`manage.py` with safeguards off, to show that the counts can fail."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import django

sys.path[0] = str(Path(__file__).resolve().parents[2])
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from config.cli import main  # noqa: E402
from conversations.models import Session  # noqa: E402
from conversations.states import LostRace  # noqa: E402
from core.errors import TemporaryFailure, UnknownOutcome  # noqa: E402

Function = Callable[..., Any]


def instead_of(*targets: str) -> Callable[[Function], None]:
    """Each `owner:name` is replaced. The replacement is first given what it replaces."""

    def replace(careless: Function) -> None:
        for target in targets:
            path, name = target.split(":")
            owner = resolve_name(path)
            setattr(owner, name, _wrapped(careless, getattr(owner, name)))

    return replace


def _wrapped(careless: Function, careful: Function) -> Function:
    return lambda *arguments, **options: careless(careful, *arguments, **options)


@instead_of("conversations.send.sending:_transmit", "sac.meli.api:post")
def resend_what_may_have_arrived(send: Function, *arguments: Any, **options: Any) -> Any:
    try:
        return send(*arguments, **options)
    except UnknownOutcome as failure:
        raise TemporaryFailure(failure.code) from None


@instead_of("conversations.announcements.accepting:announce")
def forget_the_idempotency_key(announce: Function, **request: Any) -> Any:
    return announce(**request | {"idempotency_key": ""})


@instead_of("handoff.actions.ownership:take_over")
def take_it_from_its_owner(take_over: Function, session_id: Any, *, user: Any) -> Any:
    try:
        return take_over(session_id, user=user)
    except LostRace:
        Session.objects.filter(pk=session_id).update(operator=user)
        return take_over(session_id, user=user)


@instead_of(
    "conversations.customers.consent:refused_purposes", "agents.prices.sources:wrong_prices"
)
def object_to_nothing(check: Function, *arguments: Any) -> list[str]:
    return []


@instead_of("agents.lookups.running:own_part")
def show_anyones_record(own_part: Function, answer: Any, *arguments: Any) -> Any:
    return answer


@instead_of("agents.knowledge.storing:read")
def take_begun_for_finished(read: Function, document: Any) -> None:
    if not document.passages.exists():
        read(document)


main()
