"""Drives traffic through real processes while they and their providers fail, then counts."""

import argparse
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

from benchmarks.faults import verdict, witness
from benchmarks.faults.chaos import Chaos
from benchmarks.faults.courier import Courier
from benchmarks.faults.market import Market
from benchmarks.faults.staff import Operator
from benchmarks.faults.weather import Weather
from benchmarks.faults.whatsapp import WhatsApp
from tests.support.product import Product
from tests.support.providers import Providers
from tests.support.servers import private_postgres, private_redis, wait_until

HERE = Path(__file__).parent
RESUME_SECONDS = 60
DRAIN_SECONDS = 180
CUSTOMERS_AT_ONCE = 60


def main() -> int:
    parser = argparse.ArgumentParser(prog="bin/bench faults", description=__doc__)
    parser.add_argument("--events", type=int, default=10_000)
    parser.add_argument("--rate", type=float, default=20, help="events a second")
    parser.add_argument("--pause", type=float, default=15, help="seconds between faults")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--careless", action="store_true", help="resend unknown sends; must fail")
    parser.add_argument("--logs", type=Path, help="a file to keep the product's logs in")
    options = parser.parse_args()
    with ExitStack() as stack:
        return run(options, stack)


def run(options: argparse.Namespace, stack: ExitStack) -> int:
    postgres = stack.enter_context(private_postgres(fsync=True))
    redis = stack.enter_context(private_redis())
    database, providers = postgres.new_database(), Providers()
    product = Product(
        stack.enter_context(tempfile.TemporaryDirectory()),
        DATABASE_URL=database,
        REDIS_URL=redis.url,
        BALCAO_MODEL="simulated",
        OPENAI_BASE_URL=f"{providers.url}/model",
    )
    stack.enter_context(product)
    if options.careless:
        product.command = [sys.executable, str(HERE / "careless.py")]
    weather = Weather(options.seed)
    courier = Courier(product.url, weather)
    stack.callback(courier.close)
    whatsapp, market = WhatsApp(providers, courier, weather), Market(providers, courier, weather)
    staff = install(product, providers.url)
    witness.install(database)
    product.start()
    product.wait_until(lambda: providers.seen("/meli/messages/unread", "GET"), "the workers")

    weather.calm = False
    chaos = Chaos(product, postgres, redis, options.seed, options.pause)
    chaos.start()
    drive(options, whatsapp, market, staff)
    chaos.finish()
    weather.calm = True
    with suppress(TimeoutError):  # whatever is left then counts against the product
        wait_until(lambda: courier.is_idle() and witness.is_quiet(database), "", DRAIN_SECONDS)
    if options.logs:
        options.logs.write_text(product.logs())

    replies = [text for operator in staff for text in operator.replies]
    ledgers = verdict.Ledgers(courier.acknowledged, whatsapp.delivered, market.writes, replies)
    messages = sum(name.startswith("C") for name in courier.acknowledged)
    sac = sum(not name.startswith(("C", "status-")) for name in courier.acknowledged)
    actions = sum(len(operator.actions) for operator in staff)
    print(f"Acknowledged: {messages} customer messages, {sac} SAC events")
    print(f"Operator actions: {actions}")
    print(f"Faults: {dict(chaos.counts)}")
    print(f"Provider mishaps: {dict(weather.counts)}, {courier.duplicates} duplicate webhooks")
    print(f"Sends that reached a provider: {len(whatsapp.delivered) + market.writes.total()}")
    return report(verdict.judge(database, ledgers), anything_ran=bool(whatsapp.delivered))


def install(product: Product, providers_url: str) -> list[Operator]:
    product.run("migrate")
    product.run("import_company", HERE / "company.yaml", PROVIDERS=providers_url)
    staff = []
    for name in ("ana", "bia"):
        product.run("add_operator", name, "--role", "supervisor", BALCAO_PASSWORD="bench-password")
        staff.append(Operator(product.url, product.run("api_token", name).split()[-1]))
    return staff


def drive(
    options: argparse.Namespace, whatsapp: WhatsApp, market: Market, staff: list[Operator]
) -> None:
    dice, start = random.Random(options.seed), time.monotonic()
    with ThreadPoolExecutor(32) as desks:
        for number in range(options.events):
            time.sleep(max(0, start + number / options.rate - time.monotonic()))
            phone = str(5511990000000 + number // 10 + dice.randrange(CUSTOMERS_AT_ONCE))
            operator, roll = dice.choice(staff), dice.random()
            if roll < 0.84:
                whatsapp.customer_writes(phone, f"C{number}")
            elif roll < 0.92:
                desks.submit(operator.attend, phone, f"O{number}")
            elif roll < 0.95:
                market.buyer_asks()
            elif roll < 0.965:
                market.buyer_writes()
            elif roll < 0.97:
                market.buyer_complains()
            else:
                desks.submit(operator.send_a_draft if roll < 0.995 else operator.refund_a_claim)


def report(result: verdict.Verdict, *, anything_ran: bool) -> int:
    for promise, cases in result.violations.items():
        print(f"{len(cases):6} {promise} {' '.join(sorted(cases)[:5])}")
    print(f"{result.unknown_sends:6} sends ended as unknown, and were shown to a person")
    print(f"{result.taken_over_later:6} messages met a person in their next session, not a reply")
    print(f"{result.longest_wait:6.1f} s at most from acknowledgement to a reply or a person")
    kept = not any(result.violations.values()) and result.longest_wait <= RESUME_SECONDS
    print("The promises held." if kept and anything_ran else "MISSED.")
    return 0 if kept and anything_ran else 1


if __name__ == "__main__":
    sys.exit(main())
