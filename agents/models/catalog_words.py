"""The words by which an item is found. They are stored: a change here needs a migration."""

import re
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from django.db import models

from core.fulltext.sources import Source, register
from core.fulltext.stems import STOP_WORDS, stem, words

CATALOG = register(Source("search_catalog", "agents_service", "id", ("words",)))

_PLURALS = {"oes": "ao", "aes": "ao", "ais": "al", "eis": "el", "ois": "ol", "ns": "m", "s": ""}
_PLURAL = re.compile(rf"(?<=\w\w)({'|'.join(_PLURALS)})$")
_SOUNDS = {"ch": "x", "sh": "x", "ph": "f", "qu": "c", "k": "c", "z": "s", "y": "i", "w": "v"}
_SOUND = re.compile("|".join(_SOUNDS))


def terms(text: str) -> list[str]:
    """Numbers stand apart from letters, so that "500ml" is "500 ml"."""
    runs = (run for word in words(text) for run in re.findall(r"\d+|\D+", word))
    return list(dict.fromkeys(run for run in runs if run not in STOP_WORDS))


@lru_cache(maxsize=20_000)
def sound(term: str) -> str:
    """The same for a singular and its plural, and for the spellings that sound alike."""
    if len(term) <= 3 or not term.isalpha():
        return term
    singular = _PLURAL.sub(lambda ending: _PLURALS[ending[1]], term)
    heard = _SOUND.sub(lambda letters: _SOUNDS[letters[0]], singular.removeprefix("h"))
    return re.sub(r"(.)\1+", r"\1", re.sub("c(?=[ei])", "s", heard))


def beginning(term: str) -> str:
    """Stands for the words that begin alike. No term mixes digits and letters as it does."""
    return f"0{term[: 5 if len(term) >= 5 else 3]}"


def whole(name: str) -> str:
    """Stands for a whole code, name or alias, whatever its case, accents and punctuation."""
    return "1x" + blake2b("".join(words(name)).encode(), digest_size=6).hexdigest()


@lru_cache(maxsize=20_000)
def _spellings(term: str) -> tuple[str, ...]:
    if len(term) <= 3 or not term.isalpha():
        return (term,)
    return sound(term), stem(term), beginning(term[:3]), beginning(term)


def words_of(code: str, name: str, aliases: list[str], category: str) -> str:
    names = [code, name, *aliases]
    spelled = (one for term in terms(" ".join([*names, category])) for one in _spellings(term))
    return " ".join(dict.fromkeys([*map(whole, names), *spelled]))


class WordsField(models.TextField):
    """Fills itself on `save()` and `bulk_create()`, as a timestamp would."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        item = model_instance
        item.words = words_of(item.code, item.name, item.aliases, item.category)
        return str(item.words)
