import json
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.core.management import BaseCommand, CommandError

from refusals import Refused
from refusals.wording import explain
from tables.game import games


class Command(BaseCommand):
    help = "Plays a game many times without a server, and prints what it measured as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        choices = parser.add_subparsers(dest="game", required=True)
        for key, game in games.items():
            if game.simulation:
                import_module(game.simulation).add_arguments(choices.add_parser(key))

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            result = import_module(games[options["game"]].simulation).run(options)
        except Refused as refusal:
            raise CommandError(explain(refusal)) from None
        self.stdout.write(json.dumps(result, indent=2, ensure_ascii=False))
