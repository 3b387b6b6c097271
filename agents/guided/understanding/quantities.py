"""How many of which items, as customers write it. When in doubt there is no quantity."""

import re
from decimal import Decimal

from agents.guided.understanding.language import NUMBERS, plain, says, without, words
from agents.guided.understanding.matching import keywords, same_word, service_names, services_named
from agents.prices.items import MAX_QUANTITY
from agents.pricing import brazilian_number, quantity_text
from agents.profile import Parameter, Profile, Service
from core.text import fold

QUANTITY = "quantidade"
_SPELT = NUMBERS | {
    "sessenta": 60, "setenta": 70, "oitenta": 80, "noventa": 90, "cento": 100, "duzentos": 200,
    "duzentas": 200, "trezentos": 300, "trezentas": 300, "quinhentos": 500, "quinhentas": 500,
}  # fmt: skip
_WORD = "|".join(sorted(_SPELT, key=len, reverse=True))
_NUMBER = re.compile(
    rf"(?<![\w.,/-])(?:(?P<digits>\d+(?:[.,]\d+)*)"
    rf"|(?P<spelt>(?:{_WORD})(?: e (?:{_WORD}))*)\b|(?=mil\b))"
    r"(?P<times> ?mil\b| (?:duzias?|centos?|milheiros?)\b)?"
)
_TIMES = {"mil": 1000, "milheiro": 1000, "cento": 100, "duzia": 12}
_MONEY = re.compile(r"r\$ ?[\d.,]+|[\d.,]+ ?(?:reais|%)")
_PIECES = ("unidade", "un", "und", "peca")
_BETWEEN_ITEMS = re.compile(r"(?i)([\n;+?!]|[,.](?!\d)| e | mais )")
_COMPOUND = re.compile(rf"\b(?:{_WORD}|mil) e (?:{_WORD}|mei[oa])$")
_LEADING = (
    r"e|mas|se|entao|sim|quero|queria|eu|for(?:em)?|fossem?|sao|ser|pode|com|pra|para|so|levar"
    r"|na verdade|coloca|poe|muda|quanto (?:fica|ficam|ficaria|sai|da|custa)|por favor"
)


def counting_parameter(service: Service) -> Parameter | None:
    """The catalog's own question for the quantity. Square metres do not count banners."""
    if service.pricing and service.pricing.step % 1:
        return None
    return next((p for p in service.parameters if p.key == QUANTITY), None)


def lone_quantity(text: str) -> Decimal | None:
    """In the answer to "how many?", when it has one number."""
    numbers = _numbers(text)
    if len(numbers) != 1 or re.search(r"\d ?[x/-] ?\d|-\d|\bmei[oa]\b", fold(text)):
        return None
    return numbers[0][0]


def bare_quantity(service: Service, text: str) -> Decimal | None:
    """When the message says nothing else: "e 48?" or "e 3 metros?", but not "e em 3 dias?"."""
    rest = without(rf"{_LEADING}|mais|{_WORD}|mil|duzias?|\d+", text).split()
    things = set(_things(service)) - {"x"}  # "3 x" may be instalments
    is_bare = all(any(same_word(word, thing) for thing in things) for word in rest)
    return lone_quantity(text) if is_bare else None


def asks_for_more(text: str) -> bool:
    """On top of what was counted: "e mais 10", but not "mais de 10"."""
    return says(rf"^(?:(?:{_LEADING}) )*(?:mais|acrescent\w+) (?:\d+|mil|{_WORD})", text)


def stated_quantity(service: Service, text: str) -> Decimal | None:
    """The number before the thing that the item is sold by."""
    numbers = _numbers(text)
    for own in filter(str.isdigit, words(service.name)):  # the 30 of "Caixa 30 litros"
        if same := [number for number in numbers if number[0] == int(own)]:
            numbers.remove(same[-1])
    things = _things(service)
    counts = [value for value, after in numbers if any(same_word(after, t) for t in things)]
    packs_or_range = rf"\b(?:\d+|mil|{_WORD}) (?:\w+ (?:de|com)|ou|a|ate) \d"
    is_unclear = len(numbers) > 1 and re.search(packs_or_range, plain(text))
    return counts[0] if len(counts) == 1 and not is_unclear else None


def refusal(service: Service, quantity: Decimal) -> str:
    """Why this quantity cannot be sold, if so. It is never rounded."""
    step = service.pricing.step if service.pricing else Decimal("0.001")
    if not 0 < quantity <= MAX_QUANTITY:
        return "Não consigo calcular essa quantidade."
    if quantity % step:
        unit = (service.pricing and service.pricing.unit) or "unidades"
        return f"Só temos *{service.name}* em múltiplos de {quantity_text(step)} {unit}."
    return ""


def mentions(profile: Profile, text: str) -> dict[Service, str]:
    """Each item with the clause that names it. Empty if a clause could mean several."""
    found = services_named(profile, text)
    if len(found) < 2:
        return dict.fromkeys(found, text)
    clauses: dict[Service, str] = {}
    for clause in _clauses(text, found):
        meant = [service for service in services_named(profile, clause) if service in found]
        if len(meant) > 1:
            return {}
        for service in meant:
            clauses[service] = f"{clauses.get(service, '')}\n{clause}".strip()
    return clauses


def _clauses(text: str, found: list[Service]) -> list[str]:
    """Neither "Banho e tosa" nor "vinte e cinco" is cut."""
    names = " | ".join(plain(name) for service in found for name in service_names(service))
    first, *rest = _BETWEEN_ITEMS.split(text)
    clauses = [first]
    for link, clause in zip(rest[::2], rest[1::2], strict=True):
        joint = " ".join([*words(clauses[-1])[-1:], "e", *words(clause)[:1]])
        if link.lower() == " e " and (f" {joint} " in f" {names} " or _COMPOUND.match(joint)):
            clauses[-1] += link + clause
        else:
            clauses.append(clause)
    return clauses


def _things(service: Service) -> list[str]:
    unit = service.pricing.unit if service.pricing else ""
    things = keywords(unit)[:1]
    things += {"m2": ["metro"], "m": ["metro"], "kg": ["quilo"]}.get(plain(unit), [])
    if parameter := counting_parameter(service):
        things += keywords(parameter.question)[1:2]
    if not unit or any(same_word(things[0], piece) for piece in _PIECES if things):
        things += [
            *_PIECES,
            "x",
            *(w for name in service_names(service) for w in keywords(name)[:1]),
        ]
    return things


def _numbers(text: str) -> list[tuple[Decimal, str]]:
    """Each with the first telling word after it."""
    text = _MONEY.sub(" ", fold(text))
    found = []
    for match in _NUMBER.finditer(text):
        if match["digits"]:
            value = brazilian_number(match["digits"])
        else:
            value = Decimal(sum(_SPELT[w] for w in (match["spelt"] or "um").split(" e ")))
        times = _TIMES.get((match["times"] or "").strip().removesuffix("s"), 1)
        after = keywords(text[match.end() :])[:1]
        is_article = match["spelt"] in ("um", "uma") and after in (["pedido"], ["orcamento"])
        if value is not None and not is_article:
            found.append((value * times, "".join(after)))
    # "Mil e quinhentos" is one number, which is not worth the risk of reading.
    return [] if re.search(rf"\bmil e (?:\d+|{_WORD})\b", text) else found
