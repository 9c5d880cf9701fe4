"""The `recreo` command, which is also `manage.py`."""

import io
import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")

    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)
