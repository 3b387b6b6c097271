"""Which of the catalog's items a few words name."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from rapidfuzz.distance import OSA

from agents.prices.numerals import fold_in_place
from agents.profile import Service

_ENDING = re.compile(r"(?<=\w{4})(?:amento|acao|agem|eza|z?inh[oa]|amos|ando|ad[oa]|ar|am)$")
_PLURALS = (
    ("oes$|aes$", "ao"),
    ("(?<=..[aeo])is$", "l"),
    ("ns$", "m"),
    ("(?<=..[rz])es$|(?<=..)s$", ""),
)
_SYNONYMS = {"fret": "entreg", "envi": "entreg", "motoboy": "entreg", "entregu": "entreg"}
_PAYING_BY_CARD = r"cartao de (?:credito|debito)|(?:\dx|vezes|juros|ou|parcel\w+|¤) no cartao"
_NOUN = re.compile(r"\b(?:[oa]s?|d[oa]s?|pel[oa]) ([a-z]+)")
_QUALIFIER = re.compile(r"\b[oa]s? de ([a-z]+)")
_SIZE = re.compile(r"\b(?:[oa]s? de |(?:[oa]|tamanho) (?=(?:pp?|m|gg?)\b))(\d+(?:,\d+)?|[a-z]+)")
_PAIR = re.compile(r"\b([a-z]+) [e+] (?=([a-z]+))")
# Words of any talk about prices, which say nothing of what is being priced.
_COMMON = """a o as os de da do das dos e em no na nos nas um uma uns para pra pro por pelo pela com
    sem ou que se ao eu voce voces vc vcs ele ela isso esse essa este esta me meu minha seu sua ja
    so mais mas sim nao ne oi ola bom boa dia tarde noite favor obrigado entao ai aqui mesmo tudo
    cada qual quais quanto qto como tem temos ha sao ser era foi fica ficam sai saem ta custa
    custam preco valor total reais r cobra cobram quero queria preciso gostaria saber pode faz fazem
    diga hoje agora apenas partir ate servico produto item unidade taxa desconto cliente vai
    fecha fecho fechando fechado fechamos"""


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Enough of a word for "entregamos" to meet "entrega", and "cartões", "cartão"."""
    for plural, singular in _PLURALS:
        if not word.endswith("amos") and re.search(plural, word):
            word = re.sub(plural, singular, word)
            break
    word = re.sub(r"(?<=\w{3})[aeo]$", "", _ENDING.sub("", word))
    return _SYNONYMS.get(word, word)


_COMMON_WORDS = frozenset(_COMMON.split())


def stems(text: str) -> list[str]:
    """Of the words that tell one subject from another."""
    folded = re.sub(r"\ba vista\b", "pix", fold_in_place(text))
    words = re.findall(r"[a-z]+\d*|\d+(?:[.,]\d+)?", folded)
    return [stem(word) for word in words if word not in _COMMON_WORDS]


def topic(text: str) -> frozenset[str]:
    return frozenset(filter(_is_telling, stems(text)))


@dataclass(frozen=True)
class Mention:
    """One item, or the several that the same words fit: "banho" fits every size."""

    words: frozenset[str]
    codes: frozenset[str]
    whole: frozenset[str]  # those of them whose whole name or alias was said
    sure: bool  # "grande" alone may not be naming anything


class Names:
    def __init__(self, services: Sequence[Service]) -> None:
        written = {service.code: (service.name, *service.aliases) for service in services}
        self._names = {
            code: list(filter(None, map(stems, texts))) for code, texts in written.items()
        }
        self._words = {code: set(chain(*names)) for code, names in self._names.items()}
        self.vocabulary = set(chain(*self._words.values()))
        self._bundles = {s.code for s in services if re.search(r" (?:e|\+|com) ", s.name.lower())}
        every_name = fold_in_place("\n".join(chain(*written.values())))
        self._pairs = {_pair(found) for found in _PAIR.finditer(every_name)}

    def mentions(self, text: str) -> list[Mention]:
        """In the order said. More of a name hides less of it, as "cartão com verniz" does."""
        folded = re.sub(_PAYING_BY_CARD, " ", fold_in_place(text))
        lacking = set(stems(" ".join(re.findall(r"\bsem (\w+)", folded))))
        nouns = set(stems(" ".join(_NOUN.findall(folded))))
        sizes = set(_SIZE.findall(folded))
        said = stems(folded)
        fits: dict[frozenset[str], set[str]] = {}
        for code, words in self._words.items():
            hit = frozenset(words.intersection(said) - lacking)
            if any(map(_is_telling, hit)) or hit & sizes or self._is_whole(code, hit):
                fits.setdefault(hit, set()).add(code)
        best = [hit for hit in fits if not any(hit < other for other in fits)]
        best.sort(key=lambda hit: sorted(map(said.index, hit)))
        qualifiers = set(stems(" ".join(_QUALIFIER.findall(folded))))
        for hit in best:  # "óleo" is the oil, and "o de óleo" the oil filter
            led = {code for code in fits[hit] if any(name[0] in hit for name in self._names[code])}
            fits[hit] = (fits[hit] - led if hit <= qualifiers else led) or fits[hit]
        return [self._mention(hit, fits[hit], lacking, nouns) for hit in best]

    def codes(self, text: str) -> frozenset[str]:
        return frozenset(code for mention in self.mentions(text) for code in mention.codes)

    def joined(self, folded: str) -> str:
        """With the "e" of a name such as "corte e barba" made a sign, so that it ends no clause."""
        return _PAIR.sub(lambda m: f"{m[1]} & " if _pair(m) in self._pairs else m[0], folded)

    def respelled(self, text: str) -> str:
        """A customer's words, followed by those of the catalog that they may have mistyped."""
        known = sorted(self.vocabulary)
        typed = [word for word in topic(text) if len(word) > 4 and word not in known]
        near = [k for k in known for t in typed if k[:3] == t[:3] and OSA.distance(k, t) == 1]
        return " ".join([text, *near])

    def words(self, code: str) -> set[str]:
        return set(filter(_is_telling, self._words[code]))

    def _is_whole(self, code: str, said: Set[str]) -> bool:
        return any(said >= set(name) for name in self._names[code])

    def _mention(
        self, hit: frozenset[str], codes: set[str], lacking: set[str], nouns: set[str]
    ) -> Mention:
        codes = {code for code in codes if not self._words[code] & lacking} or codes
        codes = {code for code in codes if not self._is_a_bundle(code, hit)} or codes
        whole = frozenset(code for code in codes if self._is_whole(code, hit))
        heads = {name[0] for code in codes for name in self._names[code]}
        telling = set(filter(_is_telling, hit))
        sure = bool(whole or telling & (heads | nouns) or (telling and len(hit) > 1))
        return Mention(hit, frozenset(codes), whole, sure)

    def _is_a_bundle(self, code: str, hit: frozenset[str]) -> bool:
        """Whether the part of its name that went unsaid is another item."""
        unsaid = set(self._names[code][0]) - hit
        return code in self._bundles and any(self._is_whole(other, unsaid) for other in self._names)


def _is_telling(word: str) -> bool:
    return len(word) > 2 and word[0].isalpha()


def _pair(found: re.Match[str]) -> tuple[str, str]:
    return stem(found[1]), stem(found[2])
