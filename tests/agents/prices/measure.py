"""Measures the price guard: `python -m tests.agents.prices.measure [--show] FILE...`."""

import os
import sys
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import django
import yaml

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()

from agents.briefing import Facts
from agents.prices.items import Unquotable, read_adjustments, read_items
from agents.prices.quotes import make_quote
from agents.prices.sources import unsourced_prices
from agents.pricing import in_force, price_text
from agents.profile import Adjustment, Service
from tests.agents.prices.shop import profile


class Result(NamedTuple):
    wrong: int
    sent: list  # of the wrong ones
    right: int
    blocked: list  # of the right ones


def measure(path):
    judged = [
        (case, verdict(profile_of(company), case))
        for company in yaml.safe_load(Path(path).read_text())["companies"]
        for case in company["replies"]
    ]
    right = sum(case["right"] for case, _ in judged)
    sent = [case for case, stopped in judged if not case["right"] and not stopped]
    blocked = [case | {"stopped": stopped} for case, stopped in judged if case["right"] and stopped]
    return Result(len(judged) - right, sent, right, blocked)


def profile_of(company):
    services = [
        Service(
            entry["code"],
            entry["name"],
            tuple(entry.get("aliases", ())),
            price=price_text(entry.get("price", ""), entry.get("pricing", {})),
            pricing=in_force(entry.get("price", ""), entry.get("pricing", {})),
        )
        for entry in company["services"]
    ]
    adjustments = [
        Adjustment(
            entry["code"],
            entry["label"],
            **{k: Decimal(str(entry[k])) for k in ("percent", "amount", "free_from") if k in entry},
        )
        for entry in company["adjustments"]
    ]
    return profile(services, adjustments)


def verdict(shop, case):
    facts = Facts()
    if items := case.get("items"):
        adjustments = read_adjustments(shop, case.get("adjustments", []))
        facts = Facts(service=items[0]["servico"], items=items)
        with suppress(Unquotable):  # then there is no quote, and the case still counts
            facts = replace(facts, quote=make_quote(read_items(shop, items), adjustments).to_json())
    passages = case.get("passages", ())
    return unsourced_prices(case["reply"], shop, facts, (), case["customer"], passages)


if __name__ == "__main__":
    for name in (argument for argument in sys.argv[1:] if argument != "--show"):
        result = measure(name)
        sys.stdout.write(
            f"{Path(name).name}: {len(result.sent)} of {result.wrong} wrong replies sent, "
            f"{len(result.blocked)} of {result.right} right ones blocked\n"
        )
        if "--show" in sys.argv:
            sys.stdout.writelines(f"  {case}\n" for case in result.sent + result.blocked)
