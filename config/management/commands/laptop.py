import contextlib
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from config.laptop import keeper


class Command(BaseCommand):
    help = "Serves and opens the browser. A page there lets phones in, backs up and restores."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="or the next free one")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        with contextlib.suppress(KeyboardInterrupt):
            keeper.keep(port)
