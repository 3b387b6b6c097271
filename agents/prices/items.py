"""What an agent or an operator asks to have quoted, checked against the catalog."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from agents.pricing import quantity_text
from agents.profile import Adjustment, Profile, Service
from core.text import fold

MAX_ITEMS = 50
MAX_QUANTITY = Decimal(100_000_000)
_SMALLEST_FRACTION = Decimal("0.000001")
# "1.000" is a thousand to a Brazilian and one to a program, so it is neither.
_PLAIN_NUMBER = re.compile(r"(?![1-9][0-9]{0,2}[.,][0-9]{3}$)[0-9]{1,20}(?:[.,][0-9]{1,20})?")


class Unquotable(ValueError):
    """Says why in Portuguese, for the agent to answer again."""


@dataclass(frozen=True)
class Item:
    service: Service
    quantity: Decimal | None = None  # not said yet
    qualification_data: Mapping[str, Any] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {
            "servico": self.service.code,
            "quantidade": json_number(self.quantity),
            "qualification_data": dict(self.qualification_data),
        }


def read_items(profile: Profile, entries: object) -> tuple[Item, ...]:
    """From a list of `{servico, quantidade, qualification_data}`. Raises Unquotable."""
    if not isinstance(entries, list | tuple) or not all(isinstance(e, Mapping) for e in entries):
        raise Unquotable('"items" deve ser uma lista de objetos com "servico" e "quantidade".')
    if len(entries) > MAX_ITEMS:
        raise Unquotable(f"Um orçamento tem no máximo {MAX_ITEMS} itens.")
    items = tuple(_item(profile, entry) for entry in entries)
    seen = [(item.service.code, item.qualification_data) for item in items]
    for position, item in enumerate(items):
        if seen[position] in seen[:position]:
            raise Unquotable(
                f'"{item.service.name}" aparece duas vezes. Some as quantidades em um só item, '
                'ou diga em "qualification_data" o que muda de um para o outro.'
            )
    return items


def read_adjustments(profile: Profile, codes: object) -> tuple[Adjustment, ...]:
    """From a list of codes, in the company's order. Raises Unquotable."""
    if not isinstance(codes, list | tuple) or not all(isinstance(code, str) for code in codes):
        raise Unquotable('"adjustments" deve ser uma lista de códigos.')
    wanted = [fold(code) for code in codes]
    known = [adjustment.code for adjustment in profile.adjustments]
    for code in codes:
        if fold(code) not in map(fold, known):
            choices = ", ".join(known) or "nenhum"
            raise Unquotable(f'O ajuste "{code[:60]}" não existe. Os que existem: {choices}.')
        if wanted.count(fold(code)) > 1:
            raise Unquotable(f'O ajuste "{code}" aparece duas vezes, e só vale uma.')
    return tuple(a for a in profile.adjustments if fold(a.code) in wanted)


def json_number(value: Decimal | None) -> int | float | None:
    """Exact, since a quantity has at most fifteen digits."""
    if value is None:
        return None
    return int(value) if value == int(value) else float(value)


def _item(profile: Profile, entry: Mapping[str, Any]) -> Item:
    name = entry.get("servico")
    service = profile.service(name) if isinstance(name, str | int) else None
    if service is None:
        raise Unquotable(f'O item "{str(name or "")[:60]}" não está no catálogo. Use o código.')
    data = entry.get("qualification_data") or {}
    if not isinstance(data, Mapping):
        raise Unquotable(f'O "qualification_data" de "{service.name}" deve ser um objeto.')
    given = entry.get("quantidade")
    return Item(service, None if given is None else _quantity(service, given), data)


def _quantity(service: Service, given: object) -> Decimal:
    subject = f'A quantidade de "{service.name}"'
    quantity = _decimal(given)
    if quantity is None:
        raise Unquotable(f"{subject} deve ser só um número, sem separador de milhar: 1000 ou 2.5.")
    if not 0 < quantity <= MAX_QUANTITY:
        raise Unquotable(f"{subject} deve ser positiva, até {quantity_text(MAX_QUANTITY)}.")
    if quantity != quantity.quantize(_SMALLEST_FRACTION):
        raise Unquotable(f"{subject} tem casas decimais demais.")
    if service.pricing and quantity % service.pricing.step:
        raise Unquotable(
            f"{subject} deve ser um múltiplo de {quantity_text(service.pricing.step)}, e "
            f"{quantity_text(quantity)} não é. Não arredonde: explique e pergunte ao cliente."
        )
    return quantity


def _decimal(given: object) -> Decimal | None:
    if isinstance(given, str):
        written = given.strip()
        return Decimal(written.replace(",", ".")) if _PLAIN_NUMBER.fullmatch(written) else None
    if isinstance(given, bool) or not isinstance(given, int | float | Decimal):
        return None
    value = Decimal(repr(given) if isinstance(given, float) else given)
    return value if value.is_finite() else None
