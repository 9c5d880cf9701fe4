from typing import Any

from django.core.management.base import CommandParser

from documents.answers import judge
from documents.commands import FileCommand


class Command(FileCommand):
    help = "Judges typed answers against a key: right, close or wrong, a line for each."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("key")
        parser.add_argument("typed", nargs="+")

    def run_from_argv(self, argv: list[str]) -> None:
        """An answer such as `-x` or `-1/2` is no option."""
        if argv[2:] != ["-h"] and not any(argument.startswith("--") for argument in argv):
            argv = [*argv[:2], "--", *argv[2:]]
        super().run_from_argv(argv)

    def run(self, **options: Any) -> None:
        for typed in options["typed"]:
            self.stdout.write(judge(typed, [options["key"]]).verdict)
