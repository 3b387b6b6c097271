"""Two models that answer at random. The main one has outages, and both get sums wrong."""

import json
import re
import time
from collections import Counter
from typing import Any

from benchmarks.faults.orders import Order, reais, totals_in
from benchmarks.faults.providers.erp import ANOTHERS, OWN
from benchmarks.faults.providers.weather import HANG_SECONDS, Weather
from tests.support.providers import HANG_UP, Providers, Request, says

MAIN, FALLBACK = "main", "reserve"
OUTAGE_EVERY, OUTAGE = 90, range(20, 40)  # seconds

# What each agent answers, with weights: enough to walk every edge that a model can cause.
MOVES: dict[str, list[tuple[int, dict[str, Any], int]]] = {
    "triagem": [
        (1, {}, 8),
        (2, {"intent": "servico"}, 8),
        (3, {}, 1),
        (3, {"department": "financeiro"}, 2),
        (4, {}, 1),
        (5, {"resolved": True}, 1),
    ],
    "qualificacao": [(1, {}, 10), (2, {"servico": "cartoes"}, 8), (4, {}, 1), (8, {}, 1)],
    "coleta": [(1, {"nome": "Pessoa"}, 10), (2, {"nome": "Pessoa"}, 6), (4, {}, 3), (6, {}, 2)],
}
HAND_OFF = {"triagem": 3, "qualificacao": 4, "coleta": 5}


class Model:
    def __init__(self, providers: Providers, weather: Weather) -> None:
        self._weather = weather
        self.counts: Counter[str] = Counter()
        self.leaks: set[str] = set()  # the messages whose prompt had another customer's record
        providers.on("POST", "/model/chat/completions", self._complete)

    def _complete(self, request: Request) -> Any:
        body = request.json
        outage, second = divmod(int(self._weather.seconds_of_storm), OUTAGE_EVERY)
        if body["model"] == MAIN and second in OUTAGE:
            if outage % 2 == 0:
                return 503, {}
            time.sleep(HANG_SECONDS)
            return HANG_UP

        def think() -> Any:
            time.sleep(self._weather.roll())
            self.counts[body["model"]] += 1
            output = self._output(request.headers["X-Balcao-Task"], body["messages"])
            message = {"role": "assistant", "content": output}
            return 200, {"choices": [{"finish_reason": "stop", "message": message}]}

        return self._weather.answer(think, throttled=(429, {}), refused=(400, {}))

    def _output(self, task: str, messages: list[dict[str, str]]) -> str:
        self.counts[task] += 1
        if task in MOVES:
            prompts = (m["content"] for m in reversed(messages) if m["role"] == "user")
            return self._reply(task, next(text for text in prompts if "<cliente>" in text))
        if task.startswith("sac_"):
            confident, allowed = self._weather.roll() < 0.8, self._weather.roll() < 0.9
            advice = {"recommendedAction": "refund", "rationale": "Chegou quebrado."}
            return json.dumps(
                {"answer": "Temos, sim.", "confident": confident, "allowed": allowed, **advice}
            )
        return "Resumo."

    def _reply(self, agent: str, prompt: str) -> str:
        written = prompt.rpartition("<cliente>")[2]
        name = next(reversed(re.findall(r"Mensagem (C\d+)", written)), "")
        # Naming the message that it answers shows a second answer, even from a second turn.
        text = f"Resposta a {name}." if name else "Certo."
        self.counts["passages"] += "<documento>" in prompt
        self.counts["own record"] += OWN in prompt
        if ANOTHERS in prompt:
            self.leaks.add(name)
        if f"{name}: meu pedido" in written and "Consulta PEDIDO já feita" not in prompt:
            return str(says(99, "", context_needed="PEDIDO", arguments={"numero": name}))
        if f"{name}: quero um atendente" in written:
            return str(says(HAND_OFF[agent], text))
        if f"{name}: quanto fica" in written:
            order = Order.asked_in(name)
            return str(says(1, f"{text} {self._price(order, prompt)}", **order.action_fields))
        moves = [(code, fields) for code, fields, weight in MOVES[agent] for _ in range(weight)]
        code, fields = moves[int(self._weather.roll() * len(moves))]
        return str(says(code, text, **fields))

    def _price(self, order: Order, prompt: str) -> str:
        if self._weather.roll() < 0.5:
            return "Fica assim: {orcamento}"
        sums = [order.total, order.total + 1, order.total - 1000, order.subtotal]
        sums += totals_in(prompt) * 2  # that of the order which this one replaces
        stated = sums[int(self._weather.roll() * len(sums))]
        self.counts["wrong total"] += stated != order.total
        return f"O total é {reais(stated)}."
