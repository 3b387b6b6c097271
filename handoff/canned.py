"""Canned replies, and the variables that a conversation fills in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from agents.catalog import service_named
from agents.profile import current_profile
from conversations.models import Session
from core.models import User
from core.text import fold
from handoff.models import CannedReply
from handoff.registrations import best_known

BUILT_IN = ("nome", "primeiro_nome", "operador", "empresa", "servico")
_VARIABLE = re.compile(r"\{([^\W\d][\w-]*)\}")


@dataclass(frozen=True)
class Filled:
    shortcut: str
    text: str

    @property
    def missing(self) -> list[str]:
        return variables_in(self.text)


def replies_for(session: Session, user: User) -> list[Filled]:
    values = _values(session, user)
    replies = CannedReply.objects.filter(active=True)
    return [Filled(reply.shortcut, fill(reply.text, values)) for reply in replies]


def fill(text: str, values: Mapping[str, str]) -> str:
    """A variable without a value stays as written, for the operator to see."""
    known = {fold(name): value.strip() for name, value in values.items()}
    return _VARIABLE.sub(lambda found: known.get(fold(found[1])) or found[0], text)


def variables_in(text: str) -> list[str]:
    """With their braces, each once."""
    return list(dict.fromkeys(found[0] for found in _VARIABLE.finditer(text)))


def _values(session: Session, user: User) -> dict[str, str]:
    profile = current_profile()
    registration = {key: str(value) for key, value in best_known(session).items()}
    name = registration.get("nome") or session.contact.name
    service = service_named(profile, session.service)
    return registration | {
        "nome": name,
        "primeiro_nome": next(iter(name.split()), ""),
        "operador": str(user),
        "empresa": profile.company.name,
        "servico": service.name if service else session.service,
    }
