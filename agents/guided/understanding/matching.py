"""Finding the company's names inside a customer's sentence, typos included."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from rapidfuzz.distance import OSA

from agents.guided.understanding.language import words
from agents.profile import Profile, Service

T = TypeVar("T")

_LINKS = frozenset(words("a o as os de da do das dos e em no na um uma para pra por com ou que"))
# Words of any request, which say nothing about a name when they are all that matches.
_COMMON = frozenset(
    words(
        "quero queria preciso gostaria fazer fazem voces tem tempo prazo valor preco real reais"
        " quanto qual quais como onde quando servico servicos pedido orcamento completo dia dias"
        " bom boa tarde noite meu minha nao sim mais sem sobre saber empresa nome novo outro"
    )
)


def keywords(text: str) -> list[str]:
    return [word for word in words(text) if word not in _LINKS]


def same_word(a: str, b: str) -> bool:
    """Plurals always match. A typo needs five letters, and two typos need nine."""
    if _singular(a) == _singular(b):
        return True
    size = min(len(a), len(b))
    if size < 5 or a[0] != b[0] or not (a + b).isalpha():
        return False
    return bool(OSA.distance(a, b) <= (2 if size >= 9 else 1))


def named(text: str, items: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """The items with a whole name in the text. A longer name hides one that it contains."""
    said = _affirmed(text)
    found = []
    for item in items:
        for name in map(keywords, names(item)):
            hits = [_hits(word, said) for word in name]
            if hits and all(hits):
                found.append((item, set().union(*hits), said.issuperset(name)))
    best = [
        item
        for item, used, exact in found
        if not any(used < other or (used == other and exact < sure) for _, other, sure in found)
    ]
    return list(dict.fromkeys(best))


def hinted(text: str, items: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """The items whose names share the most telling words with the text."""
    said = {word for word in _affirmed(text) - _COMMON if len(word) > 2}
    scores = {
        item: len(set().union(*(_hits(word, said) for word in keywords(" ".join(names(item))))))
        for item in items
    }
    top = max(scores.values(), default=0)
    return [item for item, score in scores.items() if top and score == top]


def one_of(text: str, labels: Sequence[str]) -> str | None:
    """The label that an answer means, when it can mean only one."""
    found = [label for label in labels if words(label) == words(text)]
    found = found or named(text, labels, _itself) or hinted(text, labels, _itself)
    return found[0] if len(found) == 1 else None


def service_names(service: Service) -> tuple[str, ...]:
    readable = re.search(r"[^\W\d_]{3}", service.code)  # a code such as "1" is not a name
    return (service.name, *service.aliases, *([service.code] if readable else []))


def services_named(profile: Profile, text: str) -> list[Service]:
    return named(text, profile.services, service_names)


def services_hinted(profile: Profile, text: str) -> list[Service]:
    return hinted(text, profile.services, service_names)


def _itself(label: str) -> list[str]:
    return [label]


def _affirmed(text: str) -> set[str]:
    """The words of a text, except those of a clause such as "não quero …"."""
    denial = r"(?i)\b(?:n[aã]o (?:é|e|quero|sou|preciso)|em vez d|ao inv[eé]s d)[^,.;!?\n]*"
    return set(keywords(re.sub(denial, " ", text)))


def _hits(word: str, said: set[str]) -> set[str]:
    return {word} if word in said else {other for other in said if same_word(word, other)}


def _singular(word: str) -> str:
    if len(word) < 4:
        return word
    return word[:-3] + "ao" if word.endswith("oes") else word.removesuffix("s")
