"""The items of an order, and what each message adds to them."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import takewhile
from typing import Any

from agents.guided import menus
from agents.guided.asides import is_aside
from agents.guided.ordering import parameters
from agents.guided.questions import PRICE
from agents.guided.turn import Turn, without_notes
from agents.guided.understanding.choosing import CHANGE, QUOTED, current_service
from agents.guided.understanding.language import says
from agents.guided.understanding.quantities import (
    QUANTITY,
    asks_for_more,
    bare_quantity,
    counting_parameter,
    lone_quantity,
    mentions,
    refusal,
    stated_quantity,
)
from agents.prices.items import json_number
from agents.profile import Profile, Service

_INCLUDING = r"tambem|tbm?|inclu\w+|acrescent\w+|adicion\w+|coloca"
_ADDING = rf"{_INCLUDING}|^(?:e|mais)"
_REMOVING = r"tir[ae]r?(?! (?:\w+ )?duvida)|remov\w+|exclu\w+"
_RECOUNTING = rf"{CHANGE}|mud[ae]|alter\w+|aument\w+|diminu\w+|corrig\w+"


@dataclass(frozen=True)
class Entry:
    service: Service
    quantity: Decimal | None = None
    data: dict[str, Any] = field(default_factory=dict)
    counted: bool = False  # its price is to be computed, which takes a quantity

    @property
    def is_complete(self) -> bool:
        lacks_quantity = self.counted and not self.quantity
        return not (lacks_quantity or parameters.unknown(self.service, self.data))


def stored(turn: Turn) -> list[Entry]:
    entries = []
    for item in turn.briefing.facts.all_items:
        if service := turn.profile.service(item["servico"]):
            quantity = Decimal(str(item[QUANTITY])) if item[QUANTITY] else None
            entries.append(Entry(service, quantity, dict(item["qualification_data"])))
    return _settled(turn.profile, entries)


def opened(turn: Turn) -> tuple[list[Entry], str]:
    """The order as the customer put it before being asked, and what is wrong with a quantity."""
    service, facts = current_service(turn), turn.briefing.facts
    if not service:
        return [], ""
    quoted, said = _since_the_quote(turn, service)
    named = (mentions(turn.profile, text) for text in reversed(said))
    clauses = next((items for items in named if service in items), {})
    if len(quoted) > 1 and not clauses and not _went_back_to_the_menu(turn):
        return list(quoted.values()), ""
    if len(clauses) > 1:
        heard = [_hearing(quoted.get(one, Entry(one)), clause) for one, clause in clauses.items()]
    else:
        known = dict(facts.qualification_data) if facts.service in ("", service.code) else {}
        entry = quoted.get(service, Entry(service, data=known))
        volunteered = parameters.volunteered(
            service, parameters.unknown(service, entry.data), turn.all_said
        )
        entry = replace(entry, data=entry.data | volunteered)
        counts = (
            stated_quantity(service, t) for t in reversed(said) if _is_about(turn, service, t)
        )
        heard = [_counting(entry, next(filter(None, counts), None))]
    return _settled(turn.profile, [entry for entry, _ in heard]), _problems(heard)


def updated(turn: Turn) -> tuple[list[Entry], str]:
    """After a change to the order, or else the answer to the open question."""
    entries = stored(turn)
    heard = _amended(turn, entries)
    if heard is None:
        due = next((entry for entry in entries if not entry.is_complete), None)
        heard = [_answered(e, turn.statements) if e is due else (e, "") for e in entries]
    return _settled(turn.profile, [entry for entry, _ in heard]), _problems(heard)


def reconsidered(turn: Turn) -> tuple[list[Entry], str] | None:
    """After a quote in Triagem: "e 48?", "e mais 10 fitas". None if it is about something else."""
    entries, text = opened(replace(turn, text=""))[0], turn.text
    if not (clauses := mentions(turn.profile, text)):
        counts = {entry.service: bare_quantity(entry.service, text) for entry in entries}
        if sum(map(bool, counts.values())) > 1:
            return entries, "De qual item? Escreva a quantidade com o nome dele."
        if not any(counts.values()):
            return None
        heard = [_recounting(entry, counts[entry.service], text) for entry in entries]
    elif says(_REMOVING, text) and clauses.keys() <= {entry.service for entry in entries}:
        heard = [(entry, "") for entry in entries if entry.service not in clauses]
    else:
        heard = _joining(entries, clauses, text)
        is_counted = all(stated_quantity(*clause) for clause in clauses.items())
        keeps_others = len(clauses) < len(entries) == len(heard)
        goes_on = keeps_others or says(f"^e|{_RECOUNTING}", text)
        starts_over = says(f"{PRICE}|so|apenas|somente", text)
        includes = says(_INCLUDING, text if is_counted else turn.statements)
        is_refused = _problems(heard) and len(heard) == len(entries)
        is_follow_up = is_counted and goes_on and not starts_over
        if not (asks_for_more(text) or includes or is_follow_up or is_refused):
            return None
        if says(CHANGE, text) and len(heard) > len(entries):  # instead of, and not besides
            return None
    changed = _settled(turn.profile, [entry for entry, _ in heard])
    return (changed, _problems(heard)) if changed else None


def is_amended(turn: Turn) -> bool:
    return _amended(turn, stored(turn)) is not None


def open_question(entries: list[Entry]) -> str:
    if not (entry := next((entry for entry in entries if not entry.is_complete), None)):
        return ""
    about = f"Sobre *{entry.service.name}*: " if len(entries) > 1 else ""
    if unknown := parameters.unknown(entry.service, entry.data):
        return about + parameters.question(unknown[0])
    unit = entry.service.pricing.unit if entry.service.pricing else ""
    return f"{about}Qual é a quantidade{f' ({unit})' if unit else ''}?"


def is_priced(entries: list[Entry]) -> bool:
    return bool(entries) and all(entry.service.pricing and entry.quantity for entry in entries)


def as_items(entries: list[Entry]) -> list[dict[str, Any]]:
    return [
        {"servico": e.service.code, QUANTITY: json_number(e.quantity), "qualification_data": e.data}
        for e in entries
    ]


def _settled(profile: Profile, entries: list[Entry]) -> list[Entry]:
    def is_counted(entry: Entry) -> bool:
        if not (pricing := entry.service.pricing):
            return False
        if len(entries) > 1:
            return True
        if QUANTITY in entry.data and not pricing.step % 1:  # "não sei": a person will quote it
            return bool(entry.quantity)
        # A haircut has a price too, and nobody asks how many.
        by_amount = pricing.unit or pricing.tiers or pricing.step != 1
        return bool(by_amount or profile.company.item_word == "produto" or profile.adjustments)

    return [replace(entry, counted=is_counted(entry)) for entry in entries]


def _since_the_quote(turn: Turn, service: Service) -> tuple[dict[Service, Entry], list[str]]:
    """What was last quoted, if it has this item, and what the customer has written since."""
    history, quoted = turn.briefing.history, {entry.service: entry for entry in stored(turn)}
    quotes = [n for n, line in enumerate(history) if line.author == "bot" and QUOTED in line.text]
    if quotes and service in quoted:
        history = history[quotes[-1] :]
    else:
        quoted = {}
    said = [without_notes(line.text) for line in history if line.author == "customer"]
    return quoted, [*said, turn.text]


def _went_back_to_the_menu(turn: Turn) -> bool:
    since = takewhile(lambda line: QUOTED not in line, turn.bot_lines)
    return any(menus.NONE_OF_THESE in line for line in since)


def _is_about(turn: Turn, service: Service, text: str) -> bool:
    return set(mentions(turn.profile, text)) <= {service}


def _amended(turn: Turn, entries: list[Entry]) -> list[tuple[Entry, str]] | None:
    """With items added, removed or counted again. None if the message does none of that."""
    text = turn.statements
    if not any(entry.service.pricing and (entry.quantity or entry.counted) for entry in entries):
        return None
    clauses, ordered = mentions(turn.profile, text), {entry.service: entry for entry in entries}
    if says(_REMOVING, text) and ordered.keys() & clauses and ordered.keys() - clauses:
        return [(entry, "") for entry in entries if entry.service not in clauses]
    if clauses and asks_for_more(text):
        return _joining(entries, clauses, text)
    if says(_ADDING, text) and clauses.keys() - ordered:
        added = [_hearing(Entry(s), clause) for s, clause in clauses.items() if s not in ordered]
        return [*((entry, "") for entry in entries), *added]
    if not says(_RECOUNTING, text) or says(r"mais \d+|menos", text) or clauses.keys() - ordered:
        return None
    clauses = clauses or ({entries[0].service: text} if len(entries) == 1 else {})
    counts = {service: stated_quantity(service, clause) for service, clause in clauses.items()}
    if not any(counts.values()):
        return None
    return [_counting(entry, counts.get(entry.service)) for entry in entries]


def _joining(
    entries: list[Entry], clauses: dict[Service, str], text: str
) -> list[tuple[Entry, str]]:
    """The named items that the order has are counted again, and the others are added."""
    ordered = [entry.service for entry in entries]
    counts = {service: stated_quantity(service, clause) for service, clause in clauses.items()}
    added = [_hearing(Entry(s), clause) for s, clause in clauses.items() if s not in ordered]
    return [*(_recounting(entry, counts.get(entry.service), text) for entry in entries), *added]


def _recounting(entry: Entry, quantity: Decimal | None, text: str) -> tuple[Entry, str]:
    if quantity and entry.quantity and asks_for_more(text):
        quantity += entry.quantity
    return _counting(entry, quantity)


def _hearing(entry: Entry, clause: str) -> tuple[Entry, str]:
    service = entry.service
    data = entry.data | parameters.volunteered(service, list(service.parameters), clause)
    return _counting(replace(entry, data=data), stated_quantity(service, clause))


def _answered(entry: Entry, text: str) -> tuple[Entry, str]:
    service = entry.service
    if unknown := parameters.unknown(service, entry.data):
        entry = replace(entry, data=entry.data | parameters.answers(service, unknown, text))
        return _counting(entry, None if entry.quantity else stated_quantity(service, text))
    if says(parameters.DOES_NOT_KNOW, text):
        return replace(entry, data={QUANTITY: text} | entry.data), ""
    return _counting(entry, None if is_aside(text) else lone_quantity(text))


def _counting(entry: Entry, quantity: Decimal | None) -> tuple[Entry, str]:
    """The quantity and the catalog's own question for it are one thing."""
    service, data = entry.service, dict(entry.data)
    parameter = counting_parameter(service)
    if quantity is None and parameter and not entry.quantity:
        quantity = lone_quantity(str(data.get(QUANTITY, "")))
    if quantity is None or not service.pricing:
        return entry, ""
    if problem := refusal(service, quantity):
        if parameter and not entry.quantity:
            data.pop(QUANTITY, None)
        return replace(entry, data=data), problem
    if parameter:
        data[QUANTITY] = str(json_number(quantity))
    return replace(entry, quantity=quantity, data=data), ""


def _problems(heard: list[tuple[Entry, str]]) -> str:
    return " ".join(problem for _, problem in heard if problem)
