"""What the traffic is played against: the checkout, another commit, or the LangGraph service."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from benchmarks.speed import baselines, wire
from benchmarks.speed.stack import ROOT, Stack
from tests.support.servers import free_port

_PRODUCT_PROGRESS = """
    SELECT (SELECT count(*) FROM conversations_message WHERE status = 'read'), count(*)
    FROM conversations_webhookitem WHERE status IN ('pending', 'waiting')
"""
_PEER_PROGRESS = """
    SELECT (SELECT count(*) FROM replies WHERE status = 'read'), count(*)
    FROM inbox WHERE NOT done
"""


@dataclass(frozen=True)
class Service:
    name: str
    port: int
    database_url: str
    processes: dict[str, Any]
    progress: str  # SQL for the replies that are marked read, and the webhooks still to apply


@contextmanager
def balcao(stack: Stack, commit: str | None = None) -> Iterator[Service]:
    """A web process, two workers and beat."""
    with ExitStack() as held:
        manage = held.enter_context(baselines.exported(commit)) if commit else None
        product = held.enter_context(stack.installation(manage=manage))
        product.start()
        name, database_url = commit or "this checkout", product.env["DATABASE_URL"]
        yield Service(name, product.port, database_url, product.processes, _PRODUCT_PROGRESS)


@contextmanager
def langgraph(stack: Stack) -> Iterator[Service]:
    """A web process and two workers."""
    python = baselines.python_with(ROOT / "benchmarks" / "peer" / "requirements.txt")
    command, port = [python, "-m", "benchmarks.peer"], free_port()
    env = os.environ | {
        "DATABASE_URL": stack.postgres.new_database(),
        "PORT": str(port),
        "APP_SECRET": wire.APP_SECRET,
        "MODEL_URL": f"{stack.outside.url}/v1",
        "SEND_URL": f"{stack.outside.url}/graph/42/messages",
        "LANGSMITH_TRACING": "false",
        "LANGSMITH_TRACING_V2": "false",
    }
    subprocess.run([*command, "migrate"], env=env, cwd=ROOT, check=True)
    with ExitStack() as held:
        started = {}
        for name, role in {"serve": "serve", "worker-1": "worker", "worker-2": "worker"}.items():
            # Linux may share the cores out by session, and each of the product's has its own.
            process = subprocess.Popen([*command, role], env=env, cwd=ROOT, start_new_session=True)
            held.callback(process.wait)
            held.callback(process.kill)
            started[name] = process
        yield Service("the LangGraph service", port, env["DATABASE_URL"], started, _PEER_PROGRESS)
