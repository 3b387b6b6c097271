"""Mercado Livre, with a ledger of every write that it took. Some land long after an error."""

import re
import threading
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from itertools import count
from typing import Any

from benchmarks.faults.providers.courier import Courier
from benchmarks.faults.providers.weather import Weather
from tests.support.providers import Providers, Request

SELLER, BUYER, ITEM = 7, 8, "MLB1"
CLAIMS = "/post-purchase/v1/claims"
LATE_ONE_IN = 5
LATEST_SECONDS = 240  # some land after the product has stopped looking for them
TOKENS = {"access_token": "APP-bench", "refresh_token": "TG-next", "expires_in": 21600}


class Market:
    def __init__(self, providers: Providers, courier: Courier, weather: Weather) -> None:
        self._courier, self._weather, self._ids = courier, weather, count(1000)
        self._resources: dict[str, Any] = {
            f"/items/{ITEM}": {"id": ITEM, "title": "Caneca", "seller_id": SELLER, "price": 30},
            "/messages/unread": {"results": []},
            "/questions/search": {"questions": []},
            f"{CLAIMS}/search": {"data": []},
        }
        self.writes: Counter[str] = Counter()  # by the name of the event that they answer
        self.late, self._turns = 0, count(1)
        providers.on("GET", "/meli/.*", lambda request: self._call(self._read, request))
        providers.on("POST", "/meli/.*", lambda request: self._call(self._write, request))
        providers.on("POST", "/meli/oauth/token", (200, TOKENS | {"user_id": SELLER}))

    def buyer_asks(self) -> None:
        number = next(self._ids)
        question = {"id": number, "seller_id": SELLER, "item_id": ITEM, "text": "Tem azul?"}
        state = {"status": "UNANSWERED", "date_created": _now(), "from": {"id": BUYER}}
        self._resources[f"/questions/{number}"] = question | state
        self._courier.mercadolivre(f"question-{number}", "questions", f"/questions/{number}")

    def buyer_writes(self) -> None:
        pack = next(self._ids)
        message = _message(f"{pack:032x}", pack, BUYER, "Quando envia?")
        self._resources[f"/messages/{message['id']}"] = {"messages": [message]}
        thread = {"conversation_status": {"status": "active"}, "messages": [message]}
        self._resources[f"/messages/packs/{pack}/sellers/{SELLER}"] = thread
        self._courier.mercadolivre(f"thread-{pack}", "messages", message["id"])

    def buyer_complains(self) -> None:
        number = next(self._ids)
        seller = {"role": "respondent", "user_id": SELLER}
        players = [seller | {"available_actions": [{"action": "refund"}]}]
        claim = {"id": number, "status": "opened", "stage": "claim", "players": players}
        self._resources[f"{CLAIMS}/{number}"] = claim
        self._courier.mercadolivre(f"claim-{number}", "post_purchase", f"{CLAIMS}/{number}")

    def _call(self, act: Any, request: Request) -> Any:
        refused = (400 if request.method == "POST" else 503, {"error": "refused"})
        path = request.path.removeprefix("/meli")
        return self._weather.answer(
            lambda: act(path, request), throttled=(429, {}), refused=refused
        )

    def _read(self, path: str, request: Request) -> Any:
        found = self._resources.get(path)
        return (404, {"error": "not_found"}) if found is None else (200, found)

    def _write(self, path: str, request: Request) -> Any:
        """It acts on a repeat too, as the worst provider would, so that every repeat counts."""
        if path == "/answers":
            number = request.json["question_id"]
            name, land = f"question-{number}", partial(self._answer, number, request.json["text"])
        elif path.startswith(CLAIMS):
            number = _number_in(path)
            name, land = f"claim-{number}", partial(self._refund, number)
        else:
            text = request.json["text"]
            name, land = f"thread-{_number_in(path)}", partial(self._post, path, text)
        self.writes[name] += 1
        if self._weather.calm or next(self._turns) % LATE_ONE_IN:
            return land()
        self.late += 1
        threading.Thread(target=self._land_late, args=[land], daemon=True).start()
        return 504, b""

    def _land_late(self, land: Callable[[], Any]) -> None:
        self._weather.wait(5 + self._weather.roll() ** 4 * LATEST_SECONDS)
        land()

    def _answer(self, number: int, text: str) -> Any:
        question = self._resources[f"/questions/{number}"]
        question.update(status="ANSWERED", answer={"text": text, "status": "ACTIVE"})
        return 200, question

    def _refund(self, number: int) -> Any:
        resolution = {"reason": "payment_refunded"}
        self._resources[f"{CLAIMS}/{number}"].update(status="closed", resolution=resolution)
        return 201, {}

    def _post(self, path: str, text: str) -> Any:
        message = _message(f"{next(self._ids):032x}", _number_in(path), SELLER, text)
        self._resources[path]["messages"].append(message)
        return 201, message


def _number_in(path: str) -> int:
    return int(re.findall(r"/(\d+)", path)[0])


def _message(message_id: str, pack: int, sender: int, text: str) -> dict[str, Any]:
    return {
        "id": message_id,
        "from": {"user_id": sender},
        "text": text,
        "status": "available",
        "message_date": {"created": _now()},
        "message_resources": [{"id": str(pack), "name": "packs"}],
    }


def _now() -> str:
    return datetime.now(UTC).isoformat()
