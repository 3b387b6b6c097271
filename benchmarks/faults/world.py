"""Everyone around the product. Each keeps a ledger, which the verdict reads."""

from dataclasses import dataclass

from benchmarks.faults.people.announcer import Announcer
from benchmarks.faults.people.librarian import Librarian
from benchmarks.faults.people.staff import Staff
from benchmarks.faults.providers.courier import Courier
from benchmarks.faults.providers.erp import Erp
from benchmarks.faults.providers.market import Market
from benchmarks.faults.providers.model import Model
from benchmarks.faults.providers.weather import Weather
from benchmarks.faults.providers.whatsapp import WhatsApp


@dataclass(frozen=True)
class World:
    weather: Weather
    courier: Courier
    whatsapp: WhatsApp
    model: Model
    erp: Erp
    market: Market
    staff: Staff
    announcer: Announcer
    librarian: Librarian
