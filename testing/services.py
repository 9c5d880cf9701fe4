"""A PostgreSQL and a Redis on loopback, in a scratch folder, that can be killed and restarted."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
import psycopg
import redis

START_SECONDS = 60


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def postgres_programs() -> Path | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    return Path(found).parent if found else None


def installed() -> bool:
    return bool(postgres_programs() and shutil.which("redis-server"))


class Service:
    url: str
    command: list[Any]
    options: dict[str, Any] = {}
    process: subprocess.Popen[bytes]

    def answers(self) -> None:
        raise NotImplementedError

    def start(self) -> None:
        quiet = subprocess.DEVNULL
        self.process = subprocess.Popen(self.command, stdout=quiet, stderr=quiet, **self.options)
        give_up = time.monotonic() + START_SECONDS
        while True:
            try:
                return self.answers()
            except (psycopg.OperationalError, redis.ConnectionError):
                if time.monotonic() > give_up or self.process.poll() is not None:
                    raise
                time.sleep(0.1)

    def stop(self) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def kill(self) -> None:
        """`kill -9`, with all of its processes."""
        if self.process.poll() is not None:
            return
        main = psutil.Process(self.process.pid)
        main.suspend()
        children = main.children(recursive=True)
        for process in [main, *children]:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        psutil.wait_procs(children, timeout=5)


class Postgres(Service):
    def __init__(self, folder: Path) -> None:
        programs, port = postgres_programs() or Path(), free_port()
        self.options = {"cwd": folder}
        if os.geteuid() == 0:  # It refuses to run as root.
            self.options["user"] = "postgres"
            shutil.chown(folder, "postgres")
        data = folder / "postgres"
        initialise: list[Any] = [programs / "initdb", data, "-Urecreo", "-Atrust", "-EUTF8", "-N"]
        subprocess.run(
            [*initialise, "--no-locale"], check=True, capture_output=True, **self.options
        )
        self.command = [programs / "postgres", "-D", data, f"-p{port}", "-h127.0.0.1", "-k", folder]
        self.command += ["-cmax_connections=300"]
        self.url = f"postgres://recreo@127.0.0.1:{port}/postgres"

    def answers(self) -> None:
        psycopg.connect(self.url, connect_timeout=5).close()


class Redis(Service):
    def __init__(self, folder: Path) -> None:
        port = free_port()
        self.command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        self.options = {"cwd": folder}
        self.url = f"redis://127.0.0.1:{port}"

    def answers(self) -> None:
        with redis.Redis.from_url(self.url) as client:
            client.ping()


@contextlib.contextmanager
def running() -> Iterator[tuple[Postgres, Redis]]:
    with tempfile.TemporaryDirectory(prefix="recreo-services-") as scratch:
        postgres, cache = Postgres(Path(scratch)), Redis(Path(scratch))
        with contextlib.ExitStack() as stack:
            for service in (postgres, cache):
                stack.callback(service.stop)
                service.start()
            yield postgres, cache


if __name__ == "__main__":
    if not installed():
        sys.exit("This needs the programs of PostgreSQL and Redis.")
    with running() as (database, relay):
        environment = {**os.environ, "DATABASE_URL": database.url, "REDIS_URL": relay.url}
        status = subprocess.call(sys.argv[1:], env=environment)
    sys.exit(status)
