from typing import Any

from django.core.management.base import CommandParser
from django.utils import translation
from msgspec.structs import replace

from classroom.bank.files import FIELDS
from documents.commands import FileCommand
from documents.errors import Remark
from modulopoly import standard
from modulopoly.box import box_pdf
from modulopoly.reading import read_edition, read_questions


class Command(FileCommand):
    help = "Writes Modulopoly's box as a PDF to print and cut."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("-o", "--output", required=True, metavar="OUT.pdf")
        parser.add_argument("--questions", metavar="FILE", help="in place of the edition's own")
        edition = parser.add_mutually_exclusive_group()
        edition.add_argument("--edition", metavar="FILE", help="an exported edition")
        edition.add_argument(
            "--language", choices=standard.LANGUAGES, default="en", help="of the standard edition"
        )
        self.add_table_options(parser, FIELDS)

    def run(self, **options: Any) -> None:
        edition = standard.edition(options["language"])
        left_out: list[Remark] = []
        if path := options["edition"]:
            edition, left_out = read_edition(self.read(path), path)
        if path := options["questions"]:
            # The answers of a true-or-false question are worded as it is read.
            with translation.override(edition.language):
                questions, left_out = read_questions(self.read(path), path, self.choice(options))
            edition = replace(edition, questions=tuple(questions))
        box = box_pdf(edition)
        for remark in (*left_out, *box.remarks):
            self.warn([remark])
        self.write(options["output"], box.content)
