"""The Cloud API and its customers, with a ledger of what reached them."""

import time
from collections import deque
from dataclasses import dataclass
from enum import Enum
from itertools import count
from typing import Any

from benchmarks.faults.providers.courier import Courier
from benchmarks.faults.providers.weather import Weather
from tests.support.providers import SEND, Providers, Request

TEMPLATES = {"Aviso": "UTILITY", "Oferta": "MARKETING"}  # each is that word and one value


class Kind(Enum):
    """What the company starts, known by its first words."""

    NOTICE = "Aviso "
    OFFER = "Oferta "
    QUEUE_NOTICE = "Posição na fila"
    NUDGE = "Ainda por aí?"
    RATING_REQUEST = "Avalie o atendimento"


BY_API = (Kind.NOTICE, Kind.OFFER)


@dataclass(frozen=True)
class Delivery:
    reference: str
    text: str

    @property
    def kind(self) -> Kind | None:
        return next((kind for kind in Kind if self.text.startswith(kind.value)), None)


class WhatsApp:
    def __init__(self, providers: Providers, courier: Courier, weather: Weather) -> None:
        self._courier, self._weather, self._ids = courier, weather, count(1)
        self.delivered: list[Delivery] = []
        self.senders: dict[str, str] = {}  # a message's name: its customer's phone
        self.recent: deque[str] = deque(maxlen=25)  # who wrote the last messages
        providers.on("POST", SEND, self._send)
        templates = [_template(word, category) for word, category in TEMPLATES.items()]
        providers.on("GET", r"/graph/\d+/message_templates", (200, {"data": templates}))

    def customer_writes(self, phone: str, text: str = "Mensagem {name}") -> None:
        name = f"C{next(self._ids)}"
        self.senders[name] = phone
        self.recent.append(phone)
        message = {"id": name, "from": phone, "timestamp": str(int(time.time())), "type": "text"}
        message_text = {"text": {"body": text.format(name=name)}}
        self._courier.whatsapp(name, {"messages": [message | message_text]})

    def customer_stops_marketing(self, phone: str) -> None:
        choice = {"category": "marketing_messages", "value": "stop", "timestamp": int(time.time())}
        value = {"user_preferences": [{"wa_id": phone, **choice}]}
        self._courier.whatsapp(f"status-{next(self._ids)}", value, "user_preferences")

    def _send(self, request: Request) -> Any:
        body = request.json
        if body.get("status") == "read":
            return 200, {"success": True}
        throttled, refused = ((400, {"error": {"code": code}}) for code in (130429, 131026))
        return self._weather.answer(
            lambda: self._accept(body), throttled=throttled, refused=refused
        )

    def _accept(self, body: dict[str, Any]) -> Any:
        provider_id, reference = f"wamid.{next(self._ids)}", body["biz_opaque_callback_data"]
        delivery = Delivery(reference, _text_of(body))
        self.delivered.append(delivery)
        if self._weather.roll() < 0.3:
            report = {"id": provider_id, "status": "delivered"}
            statuses = [report | {"biz_opaque_callback_data": reference}]
            self._courier.whatsapp(f"status-{provider_id}", {"statuses": statuses})
        if delivery.kind is Kind.RATING_REQUEST and self._weather.roll() < 0.9:
            self.customer_writes(body["to"].removeprefix("+"), "5")
        return 200, {"messages": [{"id": provider_id}]}


def _template(word: str, category: str) -> dict[str, Any]:
    facts = {"name": word.lower(), "language": "pt_BR", "status": "APPROVED", "category": category}
    return {**facts, "components": [{"type": "BODY", "text": word + " {{1}}"}]}


def _text_of(body: dict[str, Any]) -> str:
    content = body[body["type"]]
    if body["type"] == "template":
        return f"{content['name'].title()} {content['components'][0]['parameters'][0]['text']}"
    return str(content["body"]["text"] if body["type"] == "interactive" else content["body"])
