import os
import subprocess
import sys

import pytest
from django.conf import settings

from testing import services


class Installation:
    """Recreo with a data folder of its own, driven as its owner would."""

    def __init__(self, folder, database_url=""):
        self.folder = folder
        self.environment = {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "RECREO_DATA": str(folder),
            "DATABASE_URL": database_url,
            "REDIS_URL": "",
        }

    def run(self, *arguments):
        command = [sys.executable, settings.CODE_DIR / "manage.py", *map(str, arguments)]
        environment = {**os.environ, **self.environment}
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    def succeeds(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refuses(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode != 0
        assert "Traceback" not in done.stderr
        return done.stderr

    def python(self, code):
        return self.succeeds("shell", "--verbosity=0", "-c", code).strip()


@pytest.fixture
def install(tmp_path):
    return lambda name, database_url="": Installation(tmp_path / name, database_url)


@pytest.fixture
def needs_services():
    if not services.installed():
        pytest.skip("PostgreSQL and Redis are not installed")


@pytest.fixture
def own_services(needs_services):
    with services.running() as started:
        yield started
