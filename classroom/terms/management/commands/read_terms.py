import json
from typing import Any

from django.core.management.base import CommandParser

from classroom.terms.term_file import FIELDS, read_terms
from documents.commands import FileCommand


class Command(FileCommand):
    help = "Prints a term list as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        self.add_table_options(parser, FIELDS)

    def run(self, **options: Any) -> None:
        found = read_terms(self.read(options["file"]), options["file"], self.choice(options))
        self.warn(found.remarks)
        records = [{field.key: getattr(e, field.key) for field in FIELDS} for e in found.terms]
        self.stdout.write(json.dumps(records, ensure_ascii=False, indent=1))
