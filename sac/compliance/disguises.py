"""Puts disguised words and numbers back in their plain spelling, so that rules can be plain."""

import re
from itertools import groupby

from sac.compliance.reading import Reading
from sac.compliance.vocabulary import DISGUISED, INNOCENT

_LEET = {"a": "a4@", "e": "e3", "i": "i1!", "o": "o0@", "s": "s5$", "t": "t7", "u": "uv", "c": "ck"}


def _spellings(word: str) -> str:
    """Leetspeak and repeats, with marks between any letters or spaces between all of them."""
    runs = [(_LEET.get(letter, letter), len(list(run))) for letter, run in groupby(word)]
    tight = "[._*-]?".join(f"[{like}](?:[._*-]?[{like}]){{{n - 1},20}}" for like, n in runs)
    spaced = "[^a-z0-9]{1,3}".join(f"[{_LEET.get(letter, letter)}]" for letter in word)
    return f"({tight}|{spaced})"


_WORDS = sorted(DISGUISED, key=len, reverse=True)
_SPELLED = re.compile(rf"(?<![a-z0-9])(?:{'|'.join(map(_spellings, _WORDS))})(?![a-z0-9])")
_MASKED = re.compile(r"(?<![a-z0-9*#])[a-z]{1,12}[*#][a-z*#]{0,12}(?![a-z0-9*#])")

_UNITS = "zero um dois tres quatro cinco seis sete oito nove dez onze doze treze quatorze quinze"
_TENS = "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa"
_NUMBERS = {
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: value * 10 for value, word in enumerate(_TENS.split(), start=2)},
    **{"uma": 1, "duas": 2, "meia": 6, "catorze": 14, "dezesseis": 16, "dezessete": 17},
    **{"dezoito": 18, "dezenove": 19},
}
_NUMBER = re.compile(
    rf"(?<![a-z])(?:(?:{'|'.join(_TENS.split())}) e (?:{'|'.join(_UNITS.split()[1:10])})"
    rf"|{'|'.join(_NUMBERS)})(?![a-z])"
)
_LETTER_FOR_DIGIT = re.compile(r"(?<=\d)[oil]{1,3}(?=[\d-])|(?<=\d{3})o{1,2}\b")
_GLUED_LABEL = re.compile(r"\b(?:cel|tel|fone|zap|wpp|whats|whatsapp|cpf|cnpj|pix)(?=\d{2})")


def plain_words(reading: Reading) -> Reading:
    reading = reading.rewrite(_GLUED_LABEL, lambda match: f"{match[0]} ")
    return reading.rewrite(_MASKED, _unmask).rewrite(_SPELLED, _respell)


def plain_numbers(reading: Reading) -> Reading:
    return reading.rewrite(
        _NUMBER, lambda match: str(sum(_NUMBERS[word] for word in match[0].split(" e ")))
    ).rewrite(_LETTER_FOR_DIGIT, lambda match: match[0].translate(str.maketrans("oil", "011")))


def _respell(match: re.Match[str]) -> str:
    is_part_number = re.search(r"(\d)(?!\1)\d", match[0])  # PU74, B0574
    return (
        match[0] if is_part_number or match[0] in INNOCENT else _WORDS[(match.lastindex or 1) - 1]
    )


def _unmask(match: re.Match[str]) -> str:
    masked = match[0]
    if len(masked) < 4 and masked.endswith(("*", "#")):
        return masked  # a footnote mark or bold type: "tamanho P**"
    pattern = re.compile(re.sub("[*#]", ".", masked))
    return next((word for word in DISGUISED if pattern.fullmatch(word)), masked)
