import json
from typing import Any

from django.core.management.base import CommandParser

from classroom.bank.files import FIELDS
from documents.commands import FileCommand
from modulopoly.reading import read_questions


class Command(FileCommand):
    help = "Prints as JSON the questions of a CSV, JSON, GIFT, Aiken, Moodle XML or workbook file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        self.add_table_options(parser, FIELDS)

    def run(self, **options: Any) -> None:
        found = read_questions(self.read(options["file"]), options["file"], self.choice(options))
        for remark in found.left_out:
            self.warn([remark])
        records = [
            {"question": card.question, "choices": card.choices, "answer": card.answer}
            for card in found.questions
        ]
        self.stdout.write(json.dumps(records, ensure_ascii=False, indent=1))
