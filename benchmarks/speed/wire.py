"""HTTP/1.1 on bare asyncio streams: the load shares its cores with the product, so it is cheap."""

import asyncio
import hmac
import json
import time
import uuid
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

WEBHOOK = "/webhooks/whatsapp/loja/"


def webhook_body(phone: str, text: str) -> tuple[bytes, str]:
    """The body and its signature."""
    message = {"id": f"wamid.{uuid.uuid4().hex}", "from": phone, "type": "text"}
    content = {"timestamp": str(int(time.time())), "text": {"body": text}}
    value = {"metadata": {"phone_number_id": "42"}, "messages": [message | content]}
    body = json.dumps({"entry": [{"changes": [{"field": "messages", "value": value}]}]}).encode()
    return body, "sha256=" + hmac.digest(b"bench-secret", body, "sha256").hex()


async def _read(reader: asyncio.StreamReader) -> tuple[bytes, bytes]:
    head = await reader.readuntil(b"\r\n\r\n")
    length = head.lower().partition(b"content-length:")[2].partition(b"\r\n")[0]
    return head, await reader.readexactly(int(length or 0))


class Sender:
    """One kept-alive connection to the webhook."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def post(self, phone: str, text: str = "Oi") -> None:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        body, signature = webhook_body(phone, text)
        head = f"POST {WEBHOOK} HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Hub-Signature-256: {signature}\r\n"
        writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        answer, _ = await asyncio.wait_for(_read(reader), 30)
        if not answer.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(answer.decode())

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()


async def serve_json(port: int, answer: Callable[[bytes, bytes], Awaitable[Any]]) -> asyncio.Server:
    async def handle(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            while True:
                body = json.dumps(await answer(*await _read(reader))).encode()
                head = "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n"
                writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        writer.close()

    return await asyncio.start_server(handle, "127.0.0.1", port, backlog=1024)
