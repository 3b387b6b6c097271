"""A loopback server that stands in for the model and the providers."""

import json
import re
import sys
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from django.db import connection

HANG_UP = object()  # an answer: close the connection without one
SEND = r"/graph/\d+/messages"


def says(s, text="Resposta.", **fields):
    """A model's output."""
    return f"{json.dumps({'s': s, **fields}, ensure_ascii=False)}\n{text}"


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    raw: bytes
    status: int | None = None
    answer: object = None

    @property
    def json(self):
        return json.loads(self.raw)

    @property
    def text(self):
        return json.dumps(self.json, ensure_ascii=False)


class Providers:
    """An answer is `(status, body)`, `(status, body, headers)`, HANG_UP, or a function of the
    request that returns one. A function that returns None leaves it to the next route."""

    def __init__(self):
        self._ids = count(1)
        self.reset()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.providers = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def reset(self):
        self.requests, self._routes, self._scripts = [], [], {}
        self.script(sac_check='{"allowed": true, "reason": "Nada a apontar."}')
        self.on("POST", "/model/chat/completions", self._complete)
        self.on("POST", SEND, lambda _: (200, {"messages": [{"id": f"wamid.O{next(self._ids)}"}]}))

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def on(self, method, path, answer, times=float("inf")):
        """The newest route wins. `method` and `path` are regular expressions."""
        self._routes.insert(
            0, {"call": f"(?:{method}) (?:{path})", "answer": answer, "left": times}
        )

    def script(self, **outputs):
        """Model outputs by task: a text, an HTTP status, or a function. The last one repeats."""
        self._scripts |= {k: list(v) if isinstance(v, list) else [v] for k, v in outputs.items()}

    def seen(self, path, method="POST"):
        call = f"(?:{method}) (?:{path})"
        return [r for r in self.requests if re.fullmatch(call, f"{r.method} {r.path}")]

    def model_calls(self, *tasks):
        tasks = tasks or ("triagem", "qualificacao", "coleta")
        calls = self.seen("/model/chat/completions")
        return [call for call in calls if call.headers["X-Balcao-Task"] in tasks]

    def respond(self, request):
        self.requests.append(request)
        for route in self._routes:
            if route["left"] and re.fullmatch(route["call"], f"{request.method} {request.path}"):
                route["left"] -= 1
                answer = route["answer"]
                if answer := answer(request) if callable(answer) else answer:
                    return answer
        return 404, {"error": "not_found"}

    def _complete(self, request):
        queue = self._scripts.get(request.headers["X-Balcao-Task"], [400])
        output = queue.pop(0) if len(queue) > 1 else queue[0]
        output = output(request) if callable(output) else output
        if isinstance(output, int):
            return output, {"error": {"message": "scripted"}}
        choice = {"finish_reason": "stop", "message": {"role": "assistant", "content": output}}
        return 200, {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}


class _Server(ThreadingHTTPServer):
    request_queue_size = 512

    def handle_error(self, request, address):
        if not isinstance(sys.exception(), ConnectionError):  # the product gave up, or was killed
            super().handle_error(request, address)


class _Handler(BaseHTTPRequestHandler):
    def handle_call(self):
        length = int(self.headers["Content-Length"] or 0)
        url, raw = urlsplit(self.path), self.rfile.read(length)
        if len(raw) < length:  # the sender was killed halfway
            return
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), self.headers, raw)
        try:
            answer = self.server.providers.respond(request)
        finally:
            if settings.configured:  # an answer may act on the product in the middle of its call
                connection.close()
        if answer is HANG_UP:
            return
        request.status, request.answer, headers = (*answer, {})[:3]
        is_json = not isinstance(request.answer, bytes)
        body = json.dumps(request.answer).encode() if is_json else request.answer
        self.send_response(request.status)
        content_type = "application/json" if is_json else "application/octet-stream"
        for name, value in {"Content-Type": content_type, **headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = handle_call

    def log_message(self, *args):
        pass
