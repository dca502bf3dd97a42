"""Real PostgreSQL and Redis on loopback, and the real commands as processes."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest

from figtrace.cluster.servers import MODULES
from figtrace.settings import bundled

# Each needs quoting in an address.
PASSWORDS = {"PGPASSWORD": "pg-s3cret/@:x", "REDIS_PASSWORD": "redis-s3cret/@:x"}
PATIENCE_SECONDS = 400


def _wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return found


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def _lives(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture(scope="session")
def wait_for_end():
    return lambda processes: _wait_until(lambda: not any(map(_lives, processes)), processes)


@pytest.fixture(scope="session")
def free_port():
    return _free_port


class Service:
    """A process that a test started, with all that it prints."""

    def __init__(self, command, log, **options):
        self.command, self.log, self.options = [*map(str, command)], log, options
        self.start()

    def start(self):
        with self.log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **self.options
            )

    @property
    def said(self):
        return self.log.read_text()

    def until(self, condition, what):
        def holds():
            ended = self.process.poll() is not None
            found = condition()
            assert found or not ended, f"{self.command} ended before {what}:\n{self.said}"
            return found

        return _wait_until(holds, what)

    def until_it_says(self, words):
        self.until(lambda: words in self.said, repr(words))

    def wait(self):
        return self.process.wait(PATIENCE_SECONDS)

    def family(self):
        with suppress(psutil.Error):
            if self.process.poll() is None:
                own = psutil.Process(self.process.pid)
                return [own, *own.children(recursive=True)]
        return []

    def kill_family(self):
        for process in self.family():
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()


@pytest.fixture
def start(tmp_path):
    services = []

    def start_service(*command, **options):
        log = tmp_path / f"service-{len(services)}.log"
        services.append(Service(command, log, **{"cwd": tmp_path} | options))
        return services[-1]

    yield start_service
    for service in services:
        service.kill_family()


@pytest.fixture
def command(start):
    return lambda *arguments: start(sys.executable, "-m", "figtrace.cli", *arguments)


@pytest.fixture
def tiny_run(start):
    """Runs some of `tiny_assets.py` in a home as the daemon would, taking no lock first."""
    script = Path(__file__).with_name("tiny_assets.py")
    variables = {"PYTHONPATH": str(bundled())}
    return lambda home, *assets: start(
        sys.executable, script, home, *assets, env=os.environ | variables
    )


@pytest.fixture(scope="session")
def program():
    return _program


def _program(name):
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([*debian, os.environ["PATH"]]))
    missing = [module for module in MODULES if not find_spec(module)] if found else [name]
    if missing:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{missing[0]} is not installed: see Tests in docs/deployment.md")
    return found


def _ask_postgres(port, *statements):
    import psycopg2

    address = {"host": "127.0.0.1", "port": port, "user": "figtrace", "dbname": "postgres"}
    with closing(psycopg2.connect(**address, password=PASSWORDS["PGPASSWORD"])) as connection:
        connection.autocommit = True
        for statement in statements:
            connection.cursor().execute(statement)


@pytest.fixture(scope="session")
def postgres_port():
    initdb, postgres, port = _program("initdb"), _program("postgres"), _free_port()
    # PostgreSQL will not run as root, and another user cannot enter pytest's folders.
    user = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "password").write_text(PASSWORDS["PGPASSWORD"])
        for path in (folder, folder / "password") if user else ():
            shutil.chown(path, "nobody")
        making = ["-U", "figtrace", "--pwfile=password", "-A", "scram-sha-256", "--no-sync"]
        making += ["--encoding=UTF8", "--no-locale", "data"]
        subprocess.run([initdb, *making], cwd=folder, check=True, capture_output=True, **user)
        serving = ["-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-c", "fsync=off"]
        server = Service([postgres, *serving], folder / "log", cwd=folder, **user)
        try:
            server.until_it_says("ready to accept connections")
            yield port
        finally:
            server.process.send_signal(signal.SIGQUIT)  # its immediate shutdown
            server.wait()


class Servers(NamedTuple):
    postgres: str
    redis: str
    redis_server: Service
    passwords: tuple[str, ...] = tuple(PASSWORDS.values())

    def settings(self, **others):
        values = {"enabled": "true", "postgres": f'"{self.postgres}"', "redis": f'"{self.redis}"'}
        return "[cluster]\n" + "".join(f"{k} = {v}\n" for k, v in (values | others).items())


@pytest.fixture
def servers(postgres_port, start, monkeypatch):
    """Two empty databases and an empty Redis, whose passwords are in the environment."""
    name, port = f"test_{uuid.uuid4().hex}", _free_port()
    _ask_postgres(postgres_port, f"CREATE DATABASE {name}", f"CREATE DATABASE {name}_mlflow")
    options = ["--bind", "127.0.0.1", "--port", port, "--save", ""]
    redis = start(_program("redis-server"), *options, "--requirepass", PASSWORDS["REDIS_PASSWORD"])
    redis.until_it_says("Ready to accept connections")
    for variable, password in PASSWORDS.items():
        monkeypatch.setenv(variable, password)
    postgres = f"postgresql://figtrace@127.0.0.1:{postgres_port}/{name}"
    return Servers(postgres, f"redis://127.0.0.1:{port}/0", redis)
