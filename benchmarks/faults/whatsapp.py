"""The Cloud API and the model, with a ledger of what reached customers."""

import json
import re
import time
from dataclasses import dataclass
from itertools import count
from typing import Any

from benchmarks.faults.courier import Courier
from benchmarks.faults.weather import Weather
from tests.support.providers import SEND, Providers, Request, says

# What each agent answers, with weights: enough to walk every edge that a model can cause.
MOVES: dict[str, list[tuple[int, dict[str, Any], int]]] = {
    "triagem": [(1, {}, 10), (2, {"intent": "servico"}, 8), (3, {}, 1), (4, {}, 1)],
    "qualificacao": [(1, {}, 10), (2, {"servico": "Cartoes"}, 8), (4, {}, 1), (8, {}, 1)],
    "coleta": [(1, {"nome": "Pessoa"}, 10), (2, {"nome": "Pessoa"}, 6), (4, {}, 3), (6, {}, 2)],
}


@dataclass(frozen=True)
class Delivery:
    reference: str
    text: str


class WhatsApp:
    def __init__(self, providers: Providers, courier: Courier, weather: Weather) -> None:
        self._courier, self._weather, self._ids = courier, weather, count(1)
        self.delivered: list[Delivery] = []
        providers.on("POST", SEND, self._send)
        providers.on("POST", "/model/chat/completions", self._complete)

    def customer_writes(self, phone: str, name: str) -> None:
        message = {"id": name, "from": phone, "timestamp": str(int(time.time())), "type": "text"}
        message_text = {"text": {"body": f"Mensagem {name}"}}
        self._courier.whatsapp(name, {"messages": [message | message_text]})

    def _send(self, request: Request) -> Any:
        if request.json.get("status") == "read":
            return 200, {"success": True}
        throttled, refused = ((400, {"error": {"code": code}}) for code in (130429, 131026))
        return self._weather.answer(
            lambda: self._accept(request.json), throttled=throttled, refused=refused
        )

    def _accept(self, body: dict[str, Any]) -> Any:
        provider_id, reference = f"wamid.{next(self._ids)}", body["biz_opaque_callback_data"]
        self.delivered.append(Delivery(reference, body["text"]["body"]))
        if self._weather.roll() < 0.3:
            report = {"id": provider_id, "status": "delivered"}
            statuses = [report | {"biz_opaque_callback_data": reference}]
            self._courier.whatsapp(f"status-{provider_id}", {"statuses": statuses})
        return 200, {"messages": [{"id": provider_id}]}

    def _complete(self, request: Request) -> Any:
        def think() -> Any:
            time.sleep(self._weather.roll())
            message = {"role": "assistant", "content": self._output(request)}
            return 200, {"choices": [{"finish_reason": "stop", "message": message}]}

        return self._weather.answer(think, throttled=(429, {}), refused=(400, {}))

    def _output(self, request: Request) -> str:
        task = request.headers["X-Balcao-Task"]
        if task.startswith("sac_"):
            confident = self._weather.roll() < 0.7
            advice = {"recommendedAction": "refund", "rationale": "Chegou quebrado."}
            return json.dumps({"answer": "Temos, sim.", "confident": confident, **advice})
        if task not in MOVES:
            return "Resumo."
        moves = [(code, fields) for code, fields, weight in MOVES[task] for _ in range(weight)]
        code, fields = moves[int(self._weather.roll() * len(moves))]
        # Naming the message that it answers shows a second answer, even from a second turn.
        answered = re.findall(r"Mensagem (C\d+)", request.json["messages"][-1]["content"])
        text = f"Resposta a {answered[-1]}" if answered else "Certo."
        return str(says(code, text, **fields))
