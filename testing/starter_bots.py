"""Runs the manual's example players against a real server."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from django.conf import settings

EXAMPLES = settings.CODE_DIR / "docs/examples"
COMMANDS = {
    "python": [sys.executable, EXAMPLES / "take6_player.py"],
    "java": ["java", EXAMPLES / "Take6Player.java"],
}


@contextmanager
def running(language, site, token, *arguments):
    if language == "java" and not shutil.which("javac"):
        pytest.skip("no JDK")
    with subprocess.Popen(
        [*COMMANDS[language], site.url, *map(str, arguments)],
        env={**os.environ, "RECREO_TOKEN": token},
        stdout=subprocess.PIPE,
        text=True,
    ) as bot:
        try:
            yield bot
        finally:
            bot.kill()
