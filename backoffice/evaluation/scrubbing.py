"""Finds personal data in text: values known to be personal, and what merely looks like one."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from agents.validation import normalise
from backoffice.evaluation.stand_ins import PARTICLES, PHONE_TAIL, StandIns, bare
from core.text import digits, fold

NAME = "name"
SHORTEST_NUMBER = 4  # a shorter one identifies nobody, and may also be a quantity
# What people answer when they have nothing to give; the same words steer a conversation.
_NON_ANSWERS = frozenset({"sim", "nao", "ok", "nao tenho", "nao sei", "nenhum", "nenhuma"})
_ACCENTED = [chr(code) for code in range(0xC0, 0x180)]
_WORD = re.compile(r"[^\W_]+")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_GAP = r"[ .()/\u00a0\u2010-\u2015-]{0,3}"

_LINK = re.compile(r"(?:https?://|www\.)[^\s\]]+", re.IGNORECASE)
_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+(?:@ ?| @ | @(?=[\w-]+\.com))[\w-]+(?:\.[\w-]+|,com)*")
_HANDLE = re.compile(r"@\w+(?:\.\w+)*")
_STREET = re.compile(
    r"\b(?:(?:rua|avenida|av|alameda|travessa|pra[çc]a|rodovia|estrada) |(?:r|av|al|rod)\. ?)"
    r"(?P<name>[^\s,]+(?: [^\s,\d]+){0,5}?)[, ]+(?:n[º°o.]* ?|n[úu]mero )?(?<! de )(?:\d+\b|s/n)"
    r"(?:[, -]+(?:apto|apt|ap|apartamento|bloco|casa|sala)\.? ?\d+\w?)*",
    re.IGNORECASE,
)
_DATE_OR_PRICE = re.compile(
    r"(?<![\d./-])\d\d?([/.-])[01]?\d\1(?:19|20)\d\d\b" r"|\b20\d\d-[01]\d-[0-3]\d\b|R\$ ?[\d.,]+"
)
_DOCUMENT = re.compile(
    r"(?<!\d)(?:\d{3}[. ]\d{3}[. ]\d{3}[-. ]\d\d|\w\w\.\w{3}\.\w{3}/\w{4}-\d\d)(?!\d)"
    r"|\b(?=[A-Z]*\d)[0-9A-Z]{12}\d\d\b"
)
_CEP = re.compile(r"(?<![\d.-])\d\d\.?\d{3}-\d{3}(?!\d)")
_ELEVEN_DIGITS = re.compile(r"(?<![\d+])\d{9}-?\d\d(?!\d)")  # a CPF or a mobile
_LONG_NUMBER = re.compile(rf"\+?\d(?:{_GAP}\d){{7,}}")
_CAPITALISED = r"[A-ZÀ-Ý][^\W\d_]+"
_INTRODUCTION = re.compile(
    r"\b(?i:meu nome [ée]|me chamo|sou [oa]|aqui [ée] [oa]|(?:dra?|sra?|profa?)\.?):? "
    rf"({_CAPITALISED}(?: (?:d[aeo]s? )?{_CAPITALISED})*)"
    r"|\b(?i:meu nome [ée]|me chamo) ([^\W\d_]+(?: (?!e\b)[^\W\d_]+){0,3})"
)


class Personal(NamedTuple):
    kind: str  # NAME, or a registration field's type
    value: str
    label: str = ""


class Rule(NamedTuple):
    pattern: re.Pattern[str]
    replace: Callable[[str], str]


def introduced_names(text: str) -> list[Personal]:
    """As in "me chamo Fulana" and "Dr. Beltrano"."""
    return [Personal(NAME, found[1] or found[2]) for found in _INTRODUCTION.finditer(text)]


class Scrubber:
    """`vocabulary` is the company's own text: its words stay, unless within a longer value."""

    def __init__(
        self, known: Iterable[Personal], vocabulary: str = "", stand_ins: StandIns | None = None
    ) -> None:
        self._fake = fake = stand_ins or StandIns()
        self._public = {*_WORD.findall(fold(vocabulary)), *PARTICLES, *_NON_ANSWERS}
        values = list(dict.fromkeys(known))
        longest_first = sorted(values, key=lambda personal: -len(personal.value))
        self._rules = [
            Rule(_LINK, fake.link),
            Rule(_EMAIL, fake.email),
            Rule(_HANDLE, fake.handle),
            *(rule for personal in longest_first for rule in self._whole(personal)),
            Rule(_STREET, self._street),
            *(rule for personal in values for rule in self._parts(personal)),
            Rule(_DATE_OR_PRICE, str),
            Rule(_DOCUMENT, fake.document),
            Rule(_CEP, fake.number),
            Rule(_ELEVEN_DIGITS, self._unknown_number),
            Rule(_LONG_NUMBER, self._unknown_number),
        ]

    def scrub(self, text: str) -> str:
        pieces = [(unicodedata.normalize("NFC", text), False)]
        for rule in self._rules:
            pieces = list(_apply(rule, pieces))
        return "".join(piece for piece, _ in pieces)

    def _whole(self, personal: Personal) -> Iterator[Rule]:
        kind, value, label = personal
        if kind == "phone" and len(digits(value)) >= PHONE_TAIL:
            self._fake.phone(value)  # chosen from the full number, whose validity can be told
            tail = _GAP.join(digits(value)[-PHONE_TAIL:])
            yield Rule(re.compile(rf"{tail}(?!\d)"), self._fake.phone)
        elif kind in ("phone", "cpf_cnpj", "cep") and len(digits(value)) >= SHORTEST_NUMBER:
            pattern = re.compile(rf"(?<!\d){_GAP.join(bare(value))}(?!\d)", re.IGNORECASE)
            yield Rule(pattern, self._fake.document if kind == "cpf_cnpj" else self._fake.number)
        elif not self._identifies(value):
            return
        elif kind == NAME:
            yield Rule(_any_spelling(value), lambda _: self._fake.name(" ".join(_words(value))))
        elif kind == "email":
            yield Rule(_any_spelling(value), lambda _: self._fake.email(value))
        elif _STREET.search(value):
            yield Rule(_any_spelling(value), lambda _: self._street(value))
        else:
            yield Rule(_any_spelling(value), lambda _: self._fake.labelled(label, value))

    def _parts(self, personal: Personal) -> Iterator[Rule]:
        kind, value, label = personal
        if kind == NAME:
            for word in filter(self._identifies, _LETTERS.findall(value)):
                yield Rule(_any_spelling(word), self._fake.name)
        elif kind == "text":
            for part in filter(self._identifies, re.split(r"[,;/()]| - ", value)):
                yield Rule(_any_spelling(part), lambda found: self._fake.labelled(label, found))

    def _identifies(self, value: str) -> bool:
        plain = " ".join(_words(fold(value)))
        shortest = SHORTEST_NUMBER if plain.isdigit() else 2
        return len(plain) >= shortest and plain not in self._public

    def _street(self, text: str) -> str:
        found = _STREET.search(text)
        return self._fake.street(found["name"] if found else text)

    def _unknown_number(self, text: str) -> str:
        if normalise("cpf_cnpj", text):
            return self._fake.document(text)
        if normalise("phone", text) or (len(digits(text)) == 9 and text.startswith("9")):
            return self._fake.phone(text)
        return self._fake.document(text)


def _apply(rule: Rule, pieces: Sequence[tuple[str, bool]]) -> Iterator[tuple[str, bool]]:
    """Each piece says whether it is a stand-in already, which no later rule may touch."""
    for text, replaced in pieces:
        position = 0
        for found in () if replaced else rule.pattern.finditer(text):
            yield text[position : found.start()], False
            yield rule.replace(found[0]), True
            position = found.end()
        yield text[position:], replaced


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text))


def _any_spelling(value: str) -> re.Pattern[str]:
    """Its words, whatever their case and accents and the punctuation between them."""
    words = r"[\W_]{0,4}".join("".join(map(_any_accent, word)) for word in _words(value))
    return re.compile(rf"(?<![^\W_]){words}(?![^\W\d_])", re.IGNORECASE)


@cache
def _any_accent(letter: str) -> str:
    plain = fold(letter)
    return f"[{letter}{re.escape(plain)}{''.join(c for c in _ACCENTED if fold(c) == plain)}]"
