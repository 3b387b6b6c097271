"""Plainly fictitious values. One original always gets the same, and is as valid as it was."""

from collections import defaultdict
from collections.abc import Callable

from validate_docbr import CNPJ, CPF

from agents.validation import normalise
from core.text import digits, fold

NAMES = ("Fulano", "Beltrano", "Sicrano", "Fictício", "Inventado", "Imaginário", "Suposto")
PARTICLES = frozenset({"de", "da", "do", "das", "dos", "e"})
PHONE_TAIL = 8  # the digits that every spelling of a number shares
_DOCUMENTS: dict[int, Callable[[str], bool]] = {11: CPF().validate, 14: CNPJ().validate}


def bare(text: str) -> str:
    return "".join(filter(str.isalnum, text)).upper()


class StandIns:
    def __init__(self) -> None:
        self._serials: dict[str, dict[str, int]] = defaultdict(dict)
        self._phone_tails: dict[str, str] = {}

    def name(self, text: str) -> str:
        """Word by word, so that a first name alone still agrees with the full name."""
        return " ".join(w if fold(w) in PARTICLES else self._name_part(w) for w in text.split())

    def email(self, text: str) -> str:
        address = normalise("email", text)
        user = f"pessoa{self._serial('email', address or text)}"
        if address:
            return f"{user}@example.com"
        return f"{user}@example" if "@" in text else f"{user}.example.com"

    def phone(self, text: str) -> str:
        """Keeps the country, the area and the digits that tell a mobile from a landline."""
        number = digits(text)
        key = number[-PHONE_TAIL:]
        if len(key) < PHONE_TAIL:
            return self.number(text)
        if key not in self._phone_tails:
            serial = str(self._serial("phone", key))
            tails = [serial.rjust(PHONE_TAIL - 1, filler) for filler in "0523"]
            valid = bool(normalise("phone", text))
            alike = (t for t in tails if bool(normalise("phone", _ending_in(text, t))) == valid)
            self._phone_tails[key] = next(alike, tails[0])
        return _ending_in(text, self._phone_tails[key])

    def document(self, text: str) -> str:
        size = len(bare(text))
        if size not in _DOCUMENTS:
            return self.number(text)
        # Nines, because the CNPJs that start with zeros belong to real companies.
        base = f"{self._serial('document', bare(text)):03}".rjust(size - 2, "9")
        valid = normalise("cpf_cnpj", text) is not None
        candidates = (f"{base}{check:02}" for check in range(100))
        return _ending_in(text, next(c for c in candidates if _DOCUMENTS[size](c) == valid))

    def number(self, text: str) -> str:
        """A CEP, or any other number, with its length and punctuation."""
        size = len(bare(text))
        return _ending_in(text, str(self._serial("number", bare(text))).zfill(size)[-size:])

    def street(self, name: str) -> str:
        return f"Rua Exemplo, {self._serial('street', name)}00"

    def link(self, text: str) -> str:
        return f"https://example.com/{self._serial('link', text)}"

    def handle(self, text: str) -> str:
        return f"@exemplo{self._serial('handle', text)}"

    def labelled(self, label: str, text: str) -> str:
        serial = self._serial(label, text)
        return f"{label} Exemplo" if serial == 1 else f"{label} Exemplo {serial}"

    def _name_part(self, word: str) -> str:
        lap, place = divmod(self._serial("name", word) - 1, len(NAMES))
        return NAMES[place] + "s" * lap

    def _serial(self, kind: str, original: str) -> int:
        seen = self._serials[kind]
        return seen.setdefault(fold(original), len(seen) + 1)


def _ending_in(text: str, characters: str) -> str:
    """`text` with its last letters and digits replaced, and its punctuation in place."""
    left = list(characters)
    return "".join([left.pop() if left and c.isalnum() else c for c in reversed(text)][::-1])
