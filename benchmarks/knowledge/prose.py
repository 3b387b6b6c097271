"""Manuals of any length, whose words are as unevenly common as a language's."""

import random
from itertools import accumulate, product

PAGE = 2_800  # characters
PAGES_IN_A_FILE = 200
_SYLLABLES = [consonant + vowel for consonant in "bcdfgjlmnprstv" for vowel in "aeiou"]
_WORDS = random.Random(1).sample(["".join(w) + "l" for w in product(_SYLLABLES, repeat=3)], 60_000)
_FREQUENCIES = list(accumulate(1 / (rank + 10) for rank in range(len(_WORDS))))  # Zipf's law


def words(chance: random.Random, count: int) -> list[str]:
    return chance.choices(_WORDS, cum_weights=_FREQUENCIES, k=count)


def manual(number: int) -> str:
    chance, sections, length = random.Random(number), [], 0
    while length < PAGE * PAGES_IN_A_FILE:
        said = (" de ".join(" ".join(words(chance, 3)) for _ in range(4)) for _ in range(7))
        text = " ".join(f"{sentence.capitalize()}." for sentence in said)
        sections.append(f"## {' '.join(words(chance, 3))}\n{text}\n")
        length += len(sections[-1])
    return "\n".join(sections)


def questions() -> list[str]:
    """Five words of some sentence of the first manual; every fourth has a letter missing."""
    chance, asked = random.Random(1), []
    sentences = [sentence.split() for sentence in manual(0).split(". ") if "#" not in sentence]
    for number, sentence in enumerate(chance.sample(sentences, 40)):
        first, *rest = chance.sample([word for word in sentence if word != "de"], 5)
        asked.append(" ".join([first if number % 4 else first[:2] + first[3:], *rest]))
    return [*asked, _WORDS[0], " ".join(_WORDS[:3])]
