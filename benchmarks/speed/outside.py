"""The model and the Cloud API, as cheaply as they can be played."""

import asyncio
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks.speed import wire
from tests.support.providers import says
from tests.support.servers import free_port

# Six turns that meet all three agents.
SCRIPT = ("Oi", "Quero um orçamento", "É para minha loja", "Uns 20 itens", "Sou a Ana", "Obrigada")
_MOVES = {
    ("triagem", SCRIPT[1]): says(2, segment="EMPRESA", intent="servico"),
    ("qualificacao", SCRIPT[3]): says(2, servico="Cartoes", tiragem="20"),
    ("coleta", SCRIPT[4]): says(1, "Obrigado! Qual é o seu e-mail?", nome="Ana"),
}
ORDINARY = says(1, "Certo! Pode me contar um pouco mais?")
SECONDS_UNTIL_STATUSES = 0.05


class Outside:
    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._delay, self._scripted = 0.0, True
        self.prompts: list[tuple[str, bytes]] | None = None  # a list collects (task, request)
        self.calls: Counter[str] = Counter()  # to the "model", and to "send" or show "typing"
        self._replies: defaultdict[str, asyncio.Queue[wire.Reply]] = defaultdict(asyncio.Queue)

    async def start(self) -> None:
        self._server = await wire.serve_json(self.port, self._answer)

    @contextmanager
    def ordinary_answers(self, *, after: float) -> Iterator[None]:
        """No agent hands over, so every turn is one call, of that many seconds."""
        self._delay, self._scripted = after, False
        try:
            yield
        finally:
            self._delay, self._scripted = 0, True

    async def converse(
        self, port: int, phone: str, texts: tuple[str, ...] = SCRIPT, *, statuses: bool = False
    ) -> None:
        """Write each text as soon as the last one's reply reaches the provider."""
        customer, provider, one_at_a_time = wire.Sender(port), wire.Sender(port), asyncio.Lock()

        async def report(reply: wire.Reply) -> None:
            await asyncio.sleep(SECONDS_UNTIL_STATUSES)
            async with one_at_a_time:
                for name in wire.STATUSES:
                    await provider.post(wire.status(reply, name))

        async with asyncio.TaskGroup() as reports:
            for text in texts:
                await customer.post(wire.message(phone, text))
                reply = await asyncio.wait_for(self._replies[phone].get(), 90)
                if statuses:
                    reports.create_task(report(reply))
        customer.close()
        provider.close()
        del self._replies[phone]

    async def _answer(self, head: bytes, body: bytes) -> Any:
        if task := re.search(rb"(?i)x-balcao-task: (\w+)", head):
            return await self._complete(task[1].decode(), body)
        request = json.loads(body)
        if "to" not in request:
            self.calls["typing"] += 1
            return {"success": True}
        self.calls["send"] += 1
        reference = request.get("biz_opaque_callback_data", "")
        reply = wire.Reply(request["to"].lstrip("+"), wire.new_id(), reference)
        self._replies[reply.phone].put_nowait(reply)
        return {"messages": [{"id": reply.provider_id}]}

    async def _complete(self, agent: str, body: bytes) -> Any:
        self.calls["model"] += 1
        if self.prompts is not None:
            self.prompts.append((agent, body))
        await asyncio.sleep(self._delay)
        written = json.loads(body)["messages"][-1]["content"]
        moves = (move for (who, text), move in _MOVES.items() if who == agent and text in written)
        content = next(moves, ORDINARY) if self._scripted else ORDINARY
        message = {"role": "assistant", "content": content}
        return {"choices": [{"index": 0, "finish_reason": "stop", "message": message}]}
