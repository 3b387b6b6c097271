"""Numbered menus. The engine keeps no state, so it reads a menu back from what it sent."""

import re
from collections.abc import Iterable, Sequence

from agents.guided.understanding.language import number, plain
from agents.profile import Profile, Service

PAGE = 9
NONE_OF_THESE = "Procuro outra coisa"
MORE = "Escreva *mais* para ver outros, ou o nome do que você procura."
_ORDINALS = {"primeir": 1, "segund": 2, "terceir": 3, "quart": 4, "quint": 5}
_PICK = re.compile(
    r"(?:(?:eu|quero|e|seria|pode ser|a|o|opcao|numero|n|no|item) )*(\w+)"
    r"(?: (?:opcao|mesmo|por favor|pf))*"
)


def numbered(labels: Iterable[str], start: int = 1) -> str:
    return "\n".join(f"{n}. {' '.join(text.split())}" for n, text in enumerate(labels, start))


def options(menu: str) -> dict[int, str]:
    return {int(n): text for n, text in re.findall(r"(?m)^([0-9]{1,6})\. (.+)$", menu)}


def position(text: str) -> int | None:
    """The number in "2", "opção 2" or "a segunda", when a message says only that."""
    for line in reversed(text.splitlines()):
        if match := _PICK.fullmatch(plain(line)):
            found = _ORDINALS.get(match[1][:-1], number(match[1]))
            if found is not None:
                return found
    return None


def pick(text: str, labels: Sequence[str]) -> str | None:
    n = position(text)
    return labels[n - 1] if n and n <= len(labels) else None


def label(profile: Profile, service: Service) -> str:
    namesakes = sum(other.name == service.name for other in profile.services) > 1
    return " ".join((f"{service.name} ({service.code})" if namesakes else service.name).split())


def service_menu(profile: Profile, services: Sequence[Service], start: int = 0) -> str:
    return paged([label(profile, service) for service in services], start)


def paged(labels: Sequence[str], start: int = 0) -> str:
    page = numbered(labels[start : start + PAGE], start + 1)
    more = f"\n\n{MORE}" if start + PAGE < len(labels) else ""
    return f"{page}\n0. {NONE_OF_THESE}{more}"


def picked_service(profile: Profile, menu: str, text: str) -> Service | None:
    n = position(text)
    wanted = options(menu).get(n) if n else None
    return next((s for s in profile.services if wanted and label(profile, s) == wanted), None)
