"""The model and the Cloud API, as cheaply as they can be played."""

import asyncio
import json
import re
import uuid
from collections import defaultdict
from typing import Any

from benchmarks.speed import wire
from tests.support.providers import says
from tests.support.servers import free_port

# Six turns that meet all three agents, like the LangGraph bot's.
SCRIPT = ("Oi", "Quero um orçamento", "É para minha loja", "Uns 20 itens", "Sou a Ana", "Obrigada")
_MOVES = {
    ("triagem", SCRIPT[1]): says(2, segment="EMPRESA", intent="servico"),
    ("qualificacao", SCRIPT[3]): says(2, servico="Cartoes", tiragem="20"),
    ("coleta", SCRIPT[4]): says(1, "Obrigado! Qual é o seu e-mail?", nome="Ana"),
}
ORDINARY = says(1, "Certo! Pode me contar um pouco mais?")


class Outside:
    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.delay, self.scripted = 0.0, True
        self.prompts: list[tuple[str, bytes]] | None = None  # a list collects (task, request)
        self._replies: defaultdict[str, asyncio.Queue[None]] = defaultdict(asyncio.Queue)

    async def start(self) -> None:
        self._server = await wire.serve_json(self.port, self._answer)

    async def converse(self, port: int, phone: str, texts: tuple[str, ...] = SCRIPT) -> None:
        """Write each text as soon as the last one's reply reaches the provider."""
        sender = wire.Sender(port)
        for text in texts:
            await sender.post(phone, text)
            await asyncio.wait_for(self._replies[phone].get(), 90)
        sender.close()
        del self._replies[phone]

    async def _answer(self, head: bytes, body: bytes) -> Any:
        request = json.loads(body)
        if not (task := re.search(rb"(?i)x-balcao-task: (\w+)", head)):
            if "to" in request:
                self._replies[request["to"].lstrip("+")].put_nowait(None)
            return {"messages": [{"id": f"wamid.{uuid.uuid4().hex}"}], "success": True}
        agent, written = task[1].decode(), request["messages"][-1]["content"]
        if self.prompts is not None:
            self.prompts.append((agent, body))
        await asyncio.sleep(self.delay)
        moves = (move for (who, text), move in _MOVES.items() if who == agent and text in written)
        message = {"content": next(moves, ORDINARY) if self.scripted else ORDINARY}
        return {"choices": [{"finish_reason": "stop", "message": message}]}
