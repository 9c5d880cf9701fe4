import csv
import io
from typing import Any

from django.core.management.base import CommandParser

from accounts.courses.roster_file import FIELDS, read_roster
from documents.commands import FileCommand


class Command(FileCommand):
    help = "Prints a class list as CSV: id, name, email and group."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        self.add_table_options(parser, FIELDS)

    def run(self, **options: Any) -> None:
        roster = read_roster(self.read(options["file"]), options["file"], self.choice(options))
        self.warn(roster.remarks)
        output = io.StringIO()
        writer = csv.writer(output, lineterminator="\n")
        writer.writerow(["id", "name", "email", "group"])
        writer.writerows((s.national_id, s.name, s.email, s.group) for s in roster.students)
        self.stdout.write(output.getvalue())
