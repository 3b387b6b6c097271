"""Portuguese words as stems, made here so that both databases hold and rank the same.

Stems are stored. Changing what `stem` returns needs a migration that makes them again.
"""

import re
import threading
import unicodedata
from functools import lru_cache
from string import ascii_lowercase

import Stemmer

LONGEST_WORD = 40
SHORTEST_CORRECTED = 4

_STOP_WORDS = """
a o as os um uma uns umas de da do das dos em na no nas nos num numa ao aos por pela pelo pelas
pelos para pra pro pras pros com e ou que se mas nem como qual quais quem onde quando porque
pois entao ja la ai aqui ali so tambem muito muita muitos muitas mais eu tu ele ela eles elas
voce voces me te lhe lhes mim meu minha meus minhas seu sua seus suas nosso nossa nossos nossas
dele dela deles delas este esta estes estas esse essa esses essas isto isso aquele aquela
aqueles aquelas aquilo deste desta desse dessa disso neste nesta nesse nessa nisso ser sao era
eram foi foram sera serao seria seja sejam sendo sido sou estar estou estao estava ter tem tenho
temos tinha tera ha haver houve vai vou vao lo algum alguma alguns algumas algo nao
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
# Snowball leaves these plurals apart from their singulars.
_PLURALS = {"oes": "ao", "aes": "ao", "ais": "al", "eis": "el", "ois": "ol", "ns": "m"}
# It knows these endings only by their accents, which customers do not type.
_ACCENTED = {"cao": "ção", "encia": "ência", "ancia": "ância", "avel": "ável", "ivel": "ível"}
_PLURAL = re.compile(rf"(?<=\w\w)({'|'.join(_PLURALS)})$")
_UNACCENTED = re.compile(rf"({'|'.join(_ACCENTED)})s?$")
_SOUNDS = [("ss", "c"), ("ch", "x"), ("qu", "k"), ("lh", "li"), ("ao", "am")]

_stemmer = Stemmer.Stemmer("portuguese", 0)
_one_at_a_time = threading.Lock()  # a stemmer keeps state


def words(text: str) -> list[str]:
    """Letters and digits, in lower case and without accents."""
    folded = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return [word[:LONGEST_WORD] for word in _WORD.findall(folded)]


def stems(text: str) -> list[str]:
    """In the text's order, without the words that any text has."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Of one of `words`. A code or a number stays whole."""
    return _stem(word)


def near_stems(word: str) -> list[str]:
    """Of what may have been meant: a letter missing, extra, wrong, swapped, or spelt by ear."""
    if len(word) < SHORTEST_CORRECTED or not word.isalpha():
        return []
    meant = set()
    for place in range(len(word) + 1):
        start, end = word[:place], word[place:]
        meant |= {start + end[1:], start + end[1:2] + end[:1] + end[2:]}
        meant |= {start + letter + rest for letter in ascii_lowercase for rest in (end, end[1:])}
    meant |= {word.replace(*pair) for one in _SOUNDS for pair in (one, one[::-1])}
    near = {_stem(spelling) for spelling in meant} - {stem(word)}
    return sorted(one for one in near if len(one) >= SHORTEST_CORRECTED)


def _stem(word: str) -> str:
    if len(word) <= 3 or not word.isalpha():
        return word
    word = _PLURAL.sub(lambda ending: _PLURALS[ending[1]], word)
    word = _UNACCENTED.sub(lambda ending: _ACCENTED[ending[1]], word)
    with _one_at_a_time:
        stemmed: str = _stemmer.stemWord(word)
    return stemmed.replace("ç", "c").translate(_PLAIN)


_PLAIN = str.maketrans("ãêâáí", "aeaai")
