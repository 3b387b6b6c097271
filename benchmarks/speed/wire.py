"""HTTP/1.1 on bare asyncio streams: the load shares its cores with the product, so it is cheap."""

import asyncio
import hmac
import json
import time
import uuid
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

WEBHOOK = "/webhooks/whatsapp/loja/"
APP_SECRET = "bench-secret"
STATUSES = ("sent", "delivered", "read")
IDLE_SECONDS = 10  # a server hangs up on a connection that stays unused for much longer


@dataclass(frozen=True)
class Reply:
    """A send that the provider accepted."""

    phone: str
    provider_id: str
    reference: str  # what the sender asked to be told back


def new_id() -> str:
    return f"wamid.{uuid.uuid4().hex}"


def message(phone: str, text: str = "Oi") -> bytes:
    content = {"id": new_id(), "from": phone, "type": "text", "text": {"body": text}}
    return _webhook("messages", content)


def status(reply: Reply, name: str) -> bytes:
    content: dict[str, Any] = {"id": reply.provider_id, "status": name, "recipient_id": reply.phone}
    content["biz_opaque_callback_data"] = reply.reference
    if name != "read":
        content["pricing"] = {"type": "free_customer_service", "category": "service"}
    return _webhook("statuses", content)


def signature(body: bytes) -> str:
    return "sha256=" + hmac.digest(APP_SECRET.encode(), body, "sha256").hex()


def _webhook(kind: str, content: dict[str, Any]) -> bytes:
    item = content | {"timestamp": str(int(time.time()))}
    value = {"metadata": {"phone_number_id": "42"}, kind: [item]}
    return json.dumps({"entry": [{"changes": [{"field": "messages", "value": value}]}]}).encode()


async def _read(reader: asyncio.StreamReader) -> tuple[bytes, bytes]:
    head = await reader.readuntil(b"\r\n\r\n")
    length = head.lower().partition(b"content-length:")[2].partition(b"\r\n")[0]
    return head, await reader.readexactly(int(length or 0))


class Sender:
    """One kept-alive connection to the webhook."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._used_at = 0.0

    async def post(self, body: bytes) -> None:
        if time.monotonic() > self._used_at + IDLE_SECONDS:
            self.close()
        self._used_at = time.monotonic()
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        head = f"POST {WEBHOOK} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n"
        writer.write(f"{head}X-Hub-Signature-256: {signature(body)}\r\n\r\n".encode() + body)
        answer, _ = await asyncio.wait_for(_read(reader), 30)
        if not answer.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(answer.decode())

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


async def until_it_listens(port: int) -> None:
    async with asyncio.timeout(60):
        while True:
            try:
                _, writer = await asyncio.open_connection("127.0.0.1", port)
            except OSError:
                await asyncio.sleep(0.2)
            else:
                return writer.close()


async def serve_json(port: int, answer: Callable[[bytes, bytes], Awaitable[Any]]) -> asyncio.Server:
    async def handle(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            while True:
                body = json.dumps(await answer(*await _read(reader))).encode()
                head = "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n"
                writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        writer.close()

    return await asyncio.start_server(handle, "127.0.0.1", port, backlog=1024)
