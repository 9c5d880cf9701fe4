from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.utils import translation

from classroom.terms.term_file import FIELDS, read_terms
from documents.commands import FileCommand
from quiz.cards import cards_pdf


class Command(FileCommand):
    help = "Makes the printed cards of a term list."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument("-o", "--output", required=True, metavar="OUT.pdf")
        parser.add_argument(
            "--language",
            choices=[code for code, _name in settings.LANGUAGES],
            help="of the cards' own words",
        )
        self.add_table_options(parser, FIELDS)

    def run(self, **options: Any) -> None:
        found = read_terms(self.read(options["file"]), options["file"], self.choice(options))
        with translation.override(options["language"] or translation.get_language()):
            cards = cards_pdf(found.terms, Path(options["file"]).name)
        self.write(options["output"], cards.content)
        self.warn([*found.remarks, *cards.remarks])
