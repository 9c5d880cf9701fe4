"""A real `serve`, in a process of its own, on the test database."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from urllib.parse import quote

from django.conf import settings
from django.db import connection

START_SECONDS = 120


def database_url():
    used = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{used['NAME']}"
    login = f"{quote(used['USER'])}:{quote(used['PASSWORD'])}"
    return f"postgres://{login}@{used['HOST']}:{used['PORT'] or 5432}/{used['NAME']}"


class Site:
    process: subprocess.Popen

    def __init__(self, *options, port=0, program=None, **environment):
        self.options = options
        self.port = port
        self.program = program or settings.CODE_DIR / "manage.py"
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "DATABASE_URL": database_url(),
            "RECREO_HOSTS": "127.0.0.1,localhost,classroom.test",
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",
            **environment,
        }
        self._log = Path(tempfile.mkstemp(dir=settings.DATA_DIR, suffix=".log")[1])

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self._log.read_text()

    def start(self):
        """Starts again on the same port after `stop` or `kill`."""
        seen = len(self.output)
        command = [sys.executable, self.program, "serve", *self.options]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port)],
                env=self.environment,
                cwd=self._log.parent,
                stdout=log,
                stderr=log,
                # A run in the background ignores Ctrl-C, which a server would inherit.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        give_up = time.monotonic() + START_SECONDS
        while not (found := re.search(r"http://127\.0\.0\.1:(\d+)/", self.output[seen:])):
            assert self.process.poll() is None, self.output
            assert time.monotonic() < give_up, self.output
            time.sleep(0.05)
        self.port = int(found[1])
        urllib.request.urlopen(f"{self.url}/healthz", timeout=START_SECONDS).close()
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(5)
        except subprocess.TimeoutExpired:
            self.kill()
