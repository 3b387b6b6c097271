"""Finds active items, as ids. The index gives a few candidates, which are ranked here."""

from collections.abc import Iterable
from string import ascii_lowercase

from rapidfuzz.distance import OSA

from agents.models import Service
from agents.models.catalog_words import CATALOG, beginning, sound, terms, whole
from core.fulltext.candidates import candidates, rarity
from core.fulltext.index import holders
from core.fulltext.stems import stem

MAX_NAMES = 100
_NAMESAKES = 5
_MAX_CHARACTERS, _MAX_TERMS, _MAX_TYPOS, _CANDIDATES = 2000, 40, 8, 100
_ITEMS = 50_000  # rarity needs only the order of magnitude, and counting is slow
_ACTIVE = "found.active"
# How people ask. These count if an item has them, but are never typos: "custa" is not "cesta".
_TALK = frozenset(
    terms(
        "olá bom boa dia tarde noite tudo bem favor obrigado obrigada quero queria gostaria "
        "preciso saber quanto quantos quantas custa custam fica ficam sai preço preços valor "
        "vende vendem faz fazem comprar pedido orçamento prazo entrega pode posso certo sim vcs"
    )
)


def named(names: Iterable[object]) -> list[int]:
    """The items that have one of these as their code, name or alias."""
    texts = list(dict.fromkeys(name for name in map(_text, names) if name))[:MAX_NAMES]
    if not texts:
        return []
    found = holders(CATALOG, [[[whole(text)]] for text in texts], where=_ACTIVE, limit=_NAMESAKES)
    # A code wins, however many items have it for a name.
    codes = dict(Service.objects.filter(active=True, code__in=texts).values_list("code", "pk"))
    ids = (
        pk
        for text, keys in zip(texts, found, strict=True)
        for pk in ([codes[text]] if text in codes else sorted(keys))
    )
    return list(dict.fromkeys(ids))


def _text(name: object) -> str:
    text = str(name or "").strip()
    return text if text.isprintable() and len(text) <= 200 else ""


def best_matches(text: str, limit: int) -> list[int]:
    """By name, alias, code or category, forgiving typos and unfinished words. Best first."""
    text = text[:_MAX_CHARACTERS]
    # A number alone, in a sentence, is more often a quantity than a code.
    tokens = (token.strip(".,;:!?()") for token in text.split())
    codes = [t for t in tokens if any(map(str.isdigit, t)) and any(map(str.isalpha, t))]
    exact = named([text, *codes[:_MAX_TERMS]])
    return list(dict.fromkeys([*exact, *_ranked(terms(text)[:_MAX_TERMS])]))[:limit]


def _ranked(asked: list[str]) -> list[int]:
    if not (groups := _spellings_in_use(asked)):
        return []
    trust = [0.5 if term in _TALK or not term.isalpha() else 1.0 for term in groups]
    found = candidates(
        CATALOG,
        list(groups.values()),
        total=_ITEMS,
        limit=_CANDIDATES,
        where=_ACTIVE,
        weights=trust,
    )
    worth = {
        term: weight * rarity(count, _ITEMS)
        for term, weight, count in zip(groups, trust, found.counts, strict=True)
    }
    rows = Service.objects.filter(pk__in=found.keys).order_by()
    scores = {
        pk: _score(worth, [name, *aliases], code, category)
        for pk, code, name, aliases, category in rows.values_list(
            "pk", "code", "name", "aliases", "category"
        )
    }
    return sorted((pk for pk in scores if scores[pk]), key=lambda pk: (-scores[pk], pk))


def _spellings_in_use(asked: list[str]) -> dict[str, list[str]]:
    """For each term, what to look for: the term if some item has it, else what it may mean."""

    def in_use(groups: dict[str, list[str]]) -> dict[str, list[str]]:
        found = holders(CATALOG, [[group] for group in groups.values()], where=_ACTIVE, limit=1)
        return {term: groups[term] for term, keys in zip(groups, found, strict=True) if keys}

    known = in_use({term: sorted({sound(term), stem(term)}) for term in asked})
    unknown = [t for t in asked if t not in known and t not in _TALK and t.isalpha() and t[2:]]
    unknown = sorted(unknown, key=len, reverse=True)[:_MAX_TYPOS]
    known |= in_use({term: _one_slip_from(term) for term in unknown if len(term) > 3})
    return known | in_use({term: [beginning(term)] for term in unknown if term not in known})


def _one_slip_from(term: str) -> list[str]:
    """A letter missing, extra, wrong or swapped with the next, or the word's end left out."""
    heard, meant = sound(term), {beginning(term)} if len(term) >= 5 else set()
    for place in range(len(heard) + 1):
        start, end = heard[:place], heard[place:]
        meant |= {start + end[1:], start + end[1:2] + end[:1] + end[2:]}
        meant |= {start + letter + rest for letter in ascii_lowercase for rest in (end, end[1:])}
    # A slip can change how its neighbours sound, so it is also undone as it was typed.
    for place in range(len(term)):
        start, end = term[:place], term[place:]
        meant |= {sound(start + end[1:]), sound(start + end[1:2] + end[:1] + end[2:])}
    return sorted(spelling for spelling in meant if len(spelling) > 2)


def _score(worth: dict[str, float], names: list[str], code: str, category: str) -> float:
    """The worth of the terms that the item has. Of equals, the one with nothing else is first."""
    beside = {term: _likeness(term, terms(f"{code} {category}")) * 0.6 for term in worth}
    best = 0.0
    for name in names:
        own = terms(name)
        alike = {term: _likeness(term, own) for term in worth}
        score = sum(worth[term] * max(alike[term], beside[term]) for term in worth)
        covered = min(sum(alike.values()) / max(len(own), 1), 1)
        best = max(best, score * (1 + covered / 4))
    return best


def _likeness(term: str, words: list[str]) -> float:
    if term in words:
        return 1
    return max((_alike(term, w) for w in words if w.isalpha() and term.isalpha()), default=0)


def _alike(term: str, word: str) -> float:
    if sound(term) == sound(word):
        return 0.95
    if term in _TALK or len(term) < 3:
        return 0
    slips = OSA.distance(term, word)
    if len(sound(term)) > 4:  # in a short word, a slip and a respelling make "luva" of "chuva"
        slips = min(slips, OSA.distance(sound(term), sound(word)))
    if len(term) > 3 and (slips == 1 or stem(term) == stem(word)):
        return 0.8
    return 0.6 if word.startswith(term) or (len(term) > 6 and slips == 2) else 0
