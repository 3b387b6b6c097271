"""What customers order, and its total by a sum that shares nothing with the product's."""

import random
import re
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Order:
    thousands: int  # of cards
    banner: int  # in hundredths of a square metre
    pix: bool
    delivery: bool

    @classmethod
    def asked_in(cls, message_name: str) -> Self:
        dice = random.Random(message_name)
        banner = dice.choice([0, dice.randint(50, 600)])
        return cls(dice.randint(1, 7), banner, dice.random() < 0.5, dice.random() < 0.5)

    @classmethod
    def listed_in(cls, text: str) -> Self:
        """As a quote's lines show it."""
        cards = re.search(r"\((\d+)\.?000 cartões\)", text)
        area = re.search(r"\((\d+),?(\d*) m²\)", text)
        banner = int(area[1] + area[2].ljust(2, "0")) if area else 0
        return cls(int(cards[1]) if cards else 0, banner, "Pix" in text, "Entrega" in text)

    @property
    def action_fields(self) -> dict[str, Any]:
        quantities = {"cartoes": self.thousands * 1000, "banner": self.banner / 100}
        adjustments = {"pix": self.pix, "entrega": self.delivery}
        return {
            "items": [{"servico": code, "quantidade": n} for code, n in quantities.items() if n],
            "adjustments": [code for code, applies in adjustments.items() if applies],
        }

    @property
    def subtotal(self) -> int:
        """In cents, at the prices of `company.yaml`."""
        cards = self.thousands * (7490 if self.thousands >= 5 else 8990)
        return cards + (self.banner * 5550 + 50) // 100

    @property
    def total(self) -> int:
        discount = (self.subtotal * 5 + 50) // 100 if self.pix else 0
        return self.subtotal - discount + (1500 if self.delivery and self.subtotal < 30000 else 0)


def reais(cents: int) -> str:
    return f"R$ {cents // 100},{cents % 100:02}"


def totals_in(text: str) -> list[int]:
    amounts = re.findall(r"total\b[^\n$]*\$\s*([\d.]+,\d\d)", text, re.IGNORECASE)
    return [int(re.sub(r"\D", "", amount)) for amount in amounts]
