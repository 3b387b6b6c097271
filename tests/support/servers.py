"""Private PostgreSQL and Redis servers, each on a free loopback port in a temporary folder.

`python -m tests.support.servers COMMAND...` runs a command with such a PostgreSQL in
`TEST_DATABASE_URL`.
"""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis


def require(condition, reason):
    """Skips the test on a machine that lacks something. CI must lack nothing, so there it fails."""
    if condition:
        return
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(check, what, timeout=60):
    """Returns the first true result of `check`."""
    deadline = time.monotonic() + timeout
    while not (result := check()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(0.1)
    return result


def find_postgres():
    """The folder of PostgreSQL's server programs, which Debian keeps off PATH."""
    folders = []
    if initdb := shutil.which("initdb"):
        folders.append(Path(initdb).resolve().parent)
    if shutil.which("pg_config"):
        answer = subprocess.run(["pg_config", "--bindir"], capture_output=True, text=True)
        folders.append(Path(answer.stdout.strip()))
    folders += sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return next((folder for folder in folders if (folder / "postgres").is_file()), None)


def find_redis():
    return shutil.which("redis-server") or shutil.which("valkey-server")


class Server:
    """A child process that keeps its port and its folder across `stop` and `start`."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder):
        self.folder = Path(folder)
        self.port = free_port()
        self.process = None
        self.popen_options = {"cwd": folder}

    def start(self):
        log = self.folder / "server.log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), stdout=output, stderr=output, **self.popen_options
            )
        wait_until(lambda: self.process.poll() is not None or self.answers(), type(self).__name__)
        if self.process.poll() is not None:
            raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()}")

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait(60)
            self.process = None

    def restart(self):
        self.stop()
        self.start()


class Postgres(Server):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave

    def __init__(self, folder, *, fsync=False):
        super().__init__(folder)
        self.programs = find_postgres()
        self.fsync = fsync
        self.url = self.url_of("postgres")
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            try:
                user = pwd.getpwnam("postgres")
            except KeyError:
                user = pwd.getpwnam("nobody")
            os.chown(folder, user.pw_uid, user.pw_gid)
            self.popen_options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
        options = ["--username=balcao", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8"]
        if sys.platform == "darwin":
            options[-1] = "--locale=en_US.UTF-8"
        subprocess.run(
            [self.programs / "initdb", "--pgdata=data", "--no-sync", *options],
            stdout=subprocess.DEVNULL,
            check=True,
            **self.popen_options,
        )

    def command(self):
        return [
            *(self.programs / "postgres", "-D", "data", f"--port={self.port}"),
            "--listen_addresses=127.0.0.1",
            "--unix_socket_directories=",
            f"--fsync={'on' if self.fsync else 'off'}",
        ]

    def answers(self):
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def url_of(self, database):
        return f"postgres://balcao@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """Creates an empty database and returns its URL."""
        name = f"balcao_{uuid.uuid4().hex}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url_of(name)


class Redis(Server):
    """Saves nothing, so a restart comes back empty."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [find_redis(), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def client(self):
        return redis.Redis.from_url(self.url, socket_timeout=5)

    def answers(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.RedisError:
            return False

    def flush(self):
        with self.client() as client:
            client.flushall()


@contextmanager
def _running(server_class, **options):
    with tempfile.TemporaryDirectory(prefix="balcao-server-") as folder:
        server = server_class(folder, **options)
        try:
            server.start()
            yield server
        finally:
            server.stop()


def private_postgres(*, fsync=False):
    return _running(Postgres, fsync=fsync)


def private_redis():
    return _running(Redis)


@pytest.fixture(scope="session")
def postgres_server():
    require(find_postgres(), "PostgreSQL's server programs are not installed")
    with private_postgres() as server:
        yield server


@pytest.fixture(scope="module")
def redis_server():
    require(find_redis(), "redis-server is not installed")
    with private_redis() as server:
        yield server


def main(command):
    if not command:
        return "Usage: python -m tests.support.servers COMMAND..."
    if not find_postgres():
        return "PostgreSQL's server programs are not installed."
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server is stopped
    with private_postgres() as server:
        return subprocess.call(command, env={**os.environ, "TEST_DATABASE_URL": server.url})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
