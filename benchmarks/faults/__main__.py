"""Drives traffic through real processes while they and their providers fail, then counts."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import deque
from contextlib import ExitStack
from functools import partial
from itertools import pairwise
from pathlib import Path

import psycopg

from benchmarks.faults import traffic
from benchmarks.faults.chaos import Chaos
from benchmarks.faults.draining import drain
from benchmarks.faults.judging import witness
from benchmarks.faults.judging.records import Records
from benchmarks.faults.judging.report import report
from benchmarks.faults.people.announcer import Announcer
from benchmarks.faults.people.client import Client
from benchmarks.faults.people.librarian import Librarian
from benchmarks.faults.people.staff import Staff
from benchmarks.faults.providers.courier import Courier
from benchmarks.faults.providers.erp import Erp
from benchmarks.faults.providers.market import Market
from benchmarks.faults.providers.model import FALLBACK, MAIN, Model
from benchmarks.faults.providers.weather import Weather
from benchmarks.faults.providers.whatsapp import WhatsApp
from benchmarks.faults.world import World
from tests.support.product import Product
from tests.support.providers import Providers
from tests.support.servers import private_postgres, private_redis

HERE = Path(__file__).parent
STAFF, PASSWORD = ["ana", "bia"], "bench-password"


def main() -> int:
    parser = argparse.ArgumentParser(prog="bin/bench faults", description=__doc__)
    parser.add_argument("--events", type=int, default=10_000)
    parser.add_argument("--rate", type=float, default=20, help="events a second")
    parser.add_argument("--pause", type=float, default=15, help="seconds between faults")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--careless", action="store_true", help="turn safeguards off; must fail")
    parser.add_argument("--logs", type=Path, help="a file to keep the product's logs in")
    parser.add_argument("--dump", type=Path, help="a file to keep the database in, as SQL")
    options = parser.parse_args()
    with ExitStack() as stack:
        return 0 if run(options, stack) else 1


def run(options: argparse.Namespace, stack: ExitStack) -> bool:
    marks = [time.monotonic()]
    postgres = stack.enter_context(private_postgres(fsync=True))
    redis = stack.enter_context(private_redis())
    database, providers = postgres.new_database(), Providers()
    product = Product(
        stack.enter_context(tempfile.TemporaryDirectory()),
        DATABASE_URL=database,
        REDIS_URL=redis.url,
        BALCAO_MODEL=MAIN,
        BALCAO_FALLBACK_MODEL=FALLBACK,
        OPENAI_BASE_URL=f"{providers.url}/model",
    )
    stack.enter_context(product)
    if options.logs:
        stack.callback(lambda: options.logs.write_text(product.logs()))
    if options.careless:
        product.command = [sys.executable, str(HERE / "careless.py")]
    world = install(product, providers, options.seed)
    stack.callback(world.courier.close)
    witness.install(database)
    open_for_business(product, providers, world)

    marks.append(time.monotonic())
    world.weather.begin_storm()
    chaos = Chaos(product, postgres, redis, world.librarian, seed=options.seed, pause=options.pause)
    chaos.start()
    try:
        traffic.drive(world, events=options.events, rate=options.rate, seed=options.seed)
    finally:
        chaos.finish()
    marks.append(time.monotonic())
    world.weather.end_storm()
    drain(database, world.courier)
    spans = (end - start for start, end in pairwise([*marks, time.monotonic()]))
    print("Took {:.0f} s to set up, {:.0f} s of traffic and {:.0f} s to finish".format(*spans))
    product.kill()  # nothing moves while it is judged
    if options.dump:
        subprocess.run([postgres.programs / "pg_dump", "-f", options.dump, database], check=True)
    with psycopg.connect(database) as connection:
        return report(Records(connection), world, chaos, options.events)


def install(product: Product, providers: Providers, seed: int) -> World:
    librarian = Librarian(product, STAFF[0], PASSWORD)
    manual = str(librarian.next_edition())
    script = f"from benchmarks.faults.setting_up import set_up; set_up({STAFF!r}, {manual!r})"
    printed = product.run("shell", "-c", script, BALCAO_PASSWORD=PASSWORD, PROVIDERS=providers.url)
    tokens = zip(STAFF, printed.split()[-len(STAFF) :], strict=True)
    people = [Client(product.url, name, token) for name, token in tokens]
    weather = Weather(seed)
    courier = Courier(product.url, weather)
    whatsapp = WhatsApp(providers, courier, weather)
    return World(
        weather=weather,
        courier=courier,
        whatsapp=whatsapp,
        model=Model(providers, weather),
        erp=Erp(providers, whatsapp.senders),
        market=Market(providers, courier, weather),
        staff=Staff(people, seed),
        announcer=Announcer(people[0]),
        librarian=librarian,
    )


def open_for_business(product: Product, providers: Providers, world: World) -> None:
    product.start()
    world.librarian.sign_in()
    world.staff.come_to_work()
    for path in ("/meli/messages/unread", "/graph/43/message_templates"):
        product.wait_until(partial(providers.seen, path, "GET"), f"the workers to read {path}")
    providers.requests = deque(maxlen=0)  # a long run's prompts would fill the memory


if __name__ == "__main__":
    sys.exit(main())
