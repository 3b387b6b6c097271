"""The model and Meta's send endpoint, for a product that runs in other processes."""

import json
import threading
import uuid
from collections import defaultdict, deque
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.customer import words_of


class Model:
    def __init__(self):
        self.script = defaultdict(deque)
        self.stall = None

    def says(self, task, action, text=""):
        self.script[task].append(f"{json.dumps(action)}\n{text}")

    @contextmanager
    def stalled(self, *, late=False):
        """Calls hang until the block ends, and then end unanswered or `late`. Yields "any yet?"."""
        called, released = threading.Event(), threading.Event()
        self.stall = called, released, late
        try:
            yield called.is_set
        finally:
            self.stall = None
            released.set()

    def answer(self, task):
        if task == "summary":
            content = "Resumo."
        elif stall := self.stall:
            called, released, late = stall
            called.set()
            released.wait()
            return self.answer(task) if late else None
        else:
            content = self.script[task].popleft()
        message = {"role": "assistant", "content": content}
        return {"choices": [{"index": 0, "finish_reason": "stop", "message": message}]}


class Outside(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.model = Model()
        self.sent = []

    def delivered_to(self, phone):
        return [words_of(each) for each in self.sent if each["to"].lstrip("+") == phone]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.endswith("/chat/completions"):
            answer = self.server.model.answer(self.headers["X-Balcao-Task"])
        elif body.get("status") == "read":  # a read receipt, which is not a message
            answer = {"success": True}
        else:
            self.server.sent.append(body)
            answer = {"messages": [{"id": f"wamid.{uuid.uuid4().hex}"}]}
        if answer:
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *arguments):
        pass
