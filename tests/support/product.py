"""The product as its owner runs it: real processes, reached only through commands and HTTP."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx2

from tests.support.servers import free_port, wait_until

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]
SETTINGS = ("BALCAO_", "OPENAI_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
BACKGROUND = {"worker-1": "worker", "worker-2": "worker", "beat": "beat"}


class Product:
    """One installation, working in `folder`. With `REDIS_URL` it has two workers and beat."""

    def __init__(self, folder, **settings):
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {
            **{name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)},
            "BALCAO_DATA_DIR": str(self.folder / "data"),
            "BALCAO_PUBLIC_URL": self.url,
            **settings,
        }
        self.http = httpx2.Client(base_url=self.url, timeout=30, trust_env=False)
        self.command = MANAGE
        self.processes = {}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        self.http.close()

    def run(self, *arguments, timeout=180, **settings):
        """Runs a command to its end and returns what it printed."""
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=self.folder,
            env=self.env | settings,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, *, background=True):
        """Starts every process that is not running, and waits for the web server."""
        commands = {"serve": f"serve --port {self.port}"}
        if background and self.env.get("REDIS_URL"):
            commands |= BACKGROUND
        for name, command in commands.items():
            if name not in self.processes:
                self._spawn(name, command.split())
        self.wait_until(self.is_healthy, "the web server", timeout=120)

    def start_demo(self):
        self._spawn("demo", ["demo", "--port", str(self.port)])
        self.wait_until(self.is_healthy, "the demo", timeout=180)

    def stop(self, *names):
        """Sends SIGTERM to the named processes, or to all, and returns their exit codes."""
        names = names or tuple(self.processes)
        for name in names:
            self.processes[name].terminate()
        codes = {name: self.processes[name].wait(60) for name in names}
        for name in names:
            wait_until(lambda name=name: not self._signal(name, 0), f"{name}'s children to end")
            del self.processes[name]
        return codes

    def kill(self, *names):
        """Ends the named processes, or all, with their children, as a power cut would."""
        names = names or tuple(self.processes)
        for name in names:
            self._signal(name, signal.SIGKILL)
        for name in names:
            self.processes.pop(name).wait()

    def is_healthy(self):
        try:
            return self.http.get("/healthz").status_code == 200
        except httpx2.TransportError:
            return False

    def wait_until(self, check, what, timeout=90):
        """Gives up early if a process has died."""

        def checked():
            for name, process in self.processes.items():
                assert process.poll() is None, f"{name} ended unasked:\n{self.logs()}"
            return check()

        try:
            return wait_until(checked, what, timeout)
        except TimeoutError as error:
            raise TimeoutError(f"{error}:\n{self.logs()}") from None

    def logs(self):
        paths = sorted(self.folder.glob("*.log"))
        return "\n".join(f"--- {path.name}\n{path.read_text()}" for path in paths)

    def _spawn(self, name, arguments):
        with (self.folder / f"{name}.log").open("ab") as log:
            self.processes[name] = subprocess.Popen(
                [*self.command, *arguments],
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # a group of its own, which its children join
            )

    def _signal(self, name, number):
        """Signals a process's whole group. False if nobody is left in it."""
        try:
            os.killpg(self.processes[name].pid, number)
        except ProcessLookupError:
            return False
        return True
