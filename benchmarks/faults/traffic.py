"""The events of a run, dealt from a shuffled deck so that even a short run has every kind."""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.faults.world import World

FIRST_PHONE = 5511990000000
CUSTOMERS_AT_ONCE = 40
NEW_CUSTOMER_EVERY = 10  # events
# Newer customers. Twice, or what could not be closed at first would fill the operators' limit.
TIDY_UP_AFTER = (10, 150)

Event = Callable[[str], None]  # given a customer's phone


def drive(world: World, *, events: int, rate: float, seed: int) -> None:
    dice, deck, start = random.Random(seed), _deck(world), time.monotonic()
    with ThreadPoolExecutor(64) as hands:
        dealt = []
        for number in range(events):
            time.sleep(max(0, start + number / rate - time.monotonic()))
            if number % len(deck) == 0:
                dice.shuffle(deck)
            oldest = FIRST_PHONE + number // NEW_CUSTOMER_EVERY
            phone = str(oldest + dice.randrange(CUSTOMERS_AT_ONCE))
            event = deck[number % len(deck)]
            dealt.append(hands.submit(event, phone))
            if number % NEW_CUSTOMER_EVERY == 0:
                dealt += [hands.submit(world.staff.tidy_up, str(oldest - n)) for n in TIDY_UP_AFTER]
    for each in dealt:
        each.result()  # an error of the benchmark's own must not pass for a quiet run


def _deck(world: World) -> list[Event]:
    whatsapp, market, staff, announcer = world.whatsapp, world.market, world.staff, world.announcer

    def says_stop(phone: str) -> None:
        whatsapp.customer_writes(phone, "PARE")
        announcer.pester(phone)

    def stops_marketing(phone: str) -> None:
        whatsapp.customer_stops_marketing(phone)
        announcer.pester(phone)

    def insists_in_another_queue(phone: str) -> None:
        staff.pass_to_department(phone)
        whatsapp.customer_writes(phone)

    def with_a_known_customer(event: Event) -> Event:
        """One who wrote a little while ago, and so has a conversation."""
        return lambda phone: event(whatsapp.recent[0] if whatsapp.recent else phone)

    cards: list[tuple[int, Event]] = [
        (97, whatsapp.customer_writes),
        (22, partial(whatsapp.customer_writes, text="Mensagem {name}: quanto fica?")),
        (10, partial(whatsapp.customer_writes, text="Mensagem {name}: meu pedido saiu?")),
        (8, partial(whatsapp.customer_writes, text="Mensagem {name}: tem garantia?")),
        (4, partial(whatsapp.customer_writes, text="Mensagem {name}: quero um atendente")),
        (2, says_stop),
        (1, stops_marketing),
        (12, with_a_known_customer(staff.attend)),
        (4, with_a_known_customer(staff.contend)),
        (3, with_a_known_customer(staff.pass_to_colleague)),
        (4, with_a_known_customer(insists_in_another_queue)),
        (5, with_a_known_customer(staff.return_to_bot)),
        (2, lambda _: staff.take_a_break()),
        (4, with_a_known_customer(announcer.send_text)),
        (2, partial(announcer.send_template, word="Aviso")),
        (2, partial(announcer.send_template, word="Oferta")),
        (8, lambda _: market.buyer_asks()),
        (3, lambda _: market.buyer_writes()),
        (1, lambda _: market.buyer_complains()),
        (5, lambda _: staff.send_a_draft()),
        (1, lambda _: staff.refund_a_claim()),
    ]
    return [event for copies, event in cards for _ in range(copies)]
