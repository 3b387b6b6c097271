"""Numbers as Brazilians write them, in digits or in words."""

import re
from decimal import Decimal
from functools import lru_cache

from core.text import fold

_SMALL = """zero um dois tres quatro cinco seis sete oito nove dez onze doze treze quatorze quinze
    dezesseis dezessete dezoito dezenove"""
_TENS = "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa"
_HUNDREDS = "duzent trezent quatrocent quinhent seiscent setecent oitocent novecent"
_VALUES = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: value * 10 for value, word in enumerate(_TENS.split(), start=2)},
    **{
        stem + gender: value * 100
        for value, stem in enumerate(_HUNDREDS.split(), start=2)
        for gender in ("os", "as")
    },
    **{"uma": 1, "duas": 2, "catorze": 14, "cem": 100, "cento": 100},
    **{"dezao": 10, "vintao": 20, "trintao": 30, "quarentao": 40, "cinquentao": 50},
    **{"cinquentinha": 50, "cenzinho": 100, "cenzao": 100, "duzentao": 200, "quinhentao": 500},
}
_SCALES = {"mil": 1000, "k": 1000, "milhao": 10**6, "milhoes": 10**6}

_WORD = rf"(?:{'|'.join(_VALUES)}|mil|milhao|milhoes)\b"
# Patterns for folded text. A space groups thousands only before cents: "2 100" may be two numbers.
DIGITS = (
    r"(?<!\d)(?<!\d[.,])(?>\d{1,3}(?: \d{3}){1,3},\d\d|\d++(?:[.,]\d++)*+)"
    r"(?: ?(?:mil|milhao|milhoes|k)\b(?: e \d{3}\b)?+)?+"
)
NUMBER = rf"(?:{DIGITS}|\b{_WORD}(?: (?:e )?{_WORD}){{0,12}}+)"


def fold_in_place(text: str) -> str:
    """Folded one character for one, so that positions hold in the original."""
    return re.sub(r"(?<=\w)é|é(?=\w)", "e", "".join(map(_folded, text)))


@lru_cache(maxsize=4096)
def _folded(character: str) -> str:
    """Line ends stay, and so does the word "é" (is), which would otherwise read as "e" (and)."""
    return character.lower() if character in "\néÉ" else (fold(character) or " ")[0]


def value_of(number: str) -> Decimal:
    """The value of a match of `NUMBER`."""
    total = group = Decimal(0)
    for found in re.finditer(r"[a-z]+|\d[\d., ]*", number):
        part = found[0]
        if 10 <= _VALUES.get(part, 0) < 100 and group % 100:  # "dezenove e noventa"
            return total + group + value_of(number[found.start() :]) / 100
        if part in _SCALES:
            total, group = total + (group or 1) * _SCALES[part], Decimal(0)
        elif part != "e":
            group += _VALUES[part] if part in _VALUES else _decimal(part.replace(" ", ""))
    return total + group


def _decimal(written: str) -> Decimal:
    """A last mark is decimal (45,90 and 45.90) unless it groups thousands (1.234)."""
    *whole, last = re.split("[.,]", written[:60])
    groups_thousands = len(last) == 3 and "," not in written and not written.startswith("0")
    if not whole or groups_thousands:
        return Decimal("".join(whole) + last)
    return Decimal(f"{''.join(whole)}.{last}")
