"""The demo has settings of its own, so its tests run the command itself."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import httpx2
import pytest

from tests.support.servers import free_port, wait_until

MANAGE = Path(__file__).resolve().parents[2] / "manage.py"


class Demo:
    def __init__(self, folder):
        self.folder = folder
        self.process = None
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("BALCAO_", "OPENAI_"))
        }

    def command(self, *arguments):
        return [sys.executable, str(MANAGE), "demo", *map(str, arguments)]

    def launch(self, *arguments):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx2.Client(base_url=self.url, trust_env=False, timeout=20)
        log = self.folder / "demo.log"
        with log.open("w") as output:
            command = self.command("--port", self.port, *arguments)
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=self.env, stdout=output, stderr=output
            )
        return log

    def start(self, *arguments):
        log = self.launch(*arguments)
        wait_until(
            lambda: self.process.poll() is not None or "is ready" in log.read_text(),
            "the demo",
            timeout=180,
        )
        self.output = log.read_text()
        assert self.process.poll() is None, self.output

    def run(self, *arguments):
        return subprocess.run(
            self.command(*arguments),
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=60,
        )

    def stop(self):
        if self.process:
            self.http.close()
            self.process.terminate()
            try:
                self.process.wait(30)
            finally:
                self.process.kill()

    def sql(self, query, *parameters):
        path = self.folder / "data/demo/balcao.sqlite3"
        with closing(sqlite3.connect(path, timeout=20, isolation_level=None)) as database:
            return database.execute(query, parameters).fetchall()

    def post(self, path, **data):
        self.http.get("/demo/", follow_redirects=True)
        token = self.http.cookies["csrftoken"]
        return self.http.post(path, data=data, headers={"X-CSRFToken": token})

    @contextmanager
    def mishap(self, provider, kind, **options):
        """A simulator misbehaves inside the block. Options: `code`, `seconds`, `times`."""
        path = f"/demo/mishaps/{provider}/"
        assert self.post(path, kind=kind, **options).status_code == 200
        try:
            yield
        finally:
            self.post(path)

    def new_customer(self):
        return self.post("/demo/phones/").headers["Location"].split("/")[-2]

    def ask(self, wa_id, text):
        """Writes as a customer who has not written before, and waits for the answer."""
        assert self.post(f"/demo/phones/{wa_id}/send/", text=text).status_code == 204
        answers = "SELECT text FROM simulators_bubble WHERE phone_id = ? AND from_business"
        return wait_until(lambda: self.sql(answers, wa_id), "an answer")[0][0]


@pytest.fixture(scope="package")
def demo(tmp_path_factory):
    """Started beside the `.env` of an installation whose servers do not exist."""
    demo = Demo(tmp_path_factory.mktemp("demo"))
    nowhere = f"127.0.0.1:{free_port()}"
    (demo.folder / ".env").write_text(
        f"DATABASE_URL=postgres://{nowhere}/real\nREDIS_URL=redis://{nowhere}\n"
        f"EMAIL_URL=smtp://{nowhere}\nBALCAO_PUBLIC_URL=https://{nowhere}\n"
        "BALCAO_SECRET_KEY=the-real-key\n"
    )
    try:
        demo.start()
        yield demo
    finally:
        demo.stop()


@pytest.fixture
def demo_copy(demo, tmp_path):
    """The shared demo's data in another folder, not started: it saves a first start."""
    copy = Demo(tmp_path)
    busy = shutil.ignore_patterns("balcao.sqlite3*", "*.lock")
    shutil.copytree(demo.folder / "data", tmp_path / "data", ignore=busy)
    demo.sql("VACUUM INTO ?", str(tmp_path / "data/demo/balcao.sqlite3"))
    yield copy
    copy.stop()
