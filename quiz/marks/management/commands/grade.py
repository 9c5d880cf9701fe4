import argparse
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from accounts.courses import roster_file
from classroom.gradebook.directory import Directory
from classroom.gradebook.filling import columns
from classroom.gradebook.filling.layout import find_layout
from classroom.gradebook.filling.plan import plan_for
from classroom.gradebook.spreadsheets import as_file
from documents.commands import FileCommand
from documents.errors import FileError, Remark, excerpt
from quiz.marks import entries, paper, spreadsheets
from quiz.marks.results import Results, Student, tally

_WORKBOOKS = {"xlsx", "xlsm", "xltx", "xltm", "xls", "ods"}


def _listed(text: str) -> list[str]:
    return [each.strip() for each in re.split(r"[,;\n]", text) if each.strip()]


def _moves(text: str) -> list[tuple[str, int]]:
    pairs = [each.rpartition("=") for each in _listed(text)]
    if any(not who or group not in ("0", "1") for who, _equals, group in pairs):
        raise argparse.ArgumentTypeError("use ID=0 or ID=1")
    return [(who, int(group)) for who, _equals, group in pairs]


class Command(FileCommand):
    help = "Gives the marks of a quiz played on paper."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("roster")
        parser.add_argument("turns", help="representative1, representative2, guesser, words")
        parser.add_argument("-o", "--output", required=True, metavar="OUT", help=".csv or .xlsx")
        parser.add_argument("--template", metavar="FILE", help="your own gradebook, to be filled")
        parser.add_argument("--absent", type=_listed, action="extend", metavar="ID,…")
        parser.add_argument(
            "--groups",
            type=_moves,
            action="extend",
            metavar="ID=GROUP,…",
            help="students whose group is not their ID's",
        )
        self.add_table_options(parser, roster_file.FIELDS, "roster-")
        self.add_table_options(parser, paper.FIELDS, "turns-")
        self.add_table_options(parser, columns.CHOOSABLE, "template-")

    def run(self, **options: Any) -> None:
        output = options["output"]
        students = self._students(options)
        content, choice = self.read(options["turns"]), self.choice(options, "turns-")
        turns, remarks = paper.read_turns(content, options["turns"], students, choice)
        self.warn(remarks)
        results = tally(students, turns)
        made = self._filled(results, options) if options["template"] else _our_own(results, output)
        self.write(output, made)

    def _students(self, options: dict[str, Any]) -> list[Student]:
        file = options["roster"]
        roster = roster_file.read_roster(self.read(file), file, self.choice(options, "roster-"))
        self.warn(roster.remarks)
        students = [
            Student(number, each.name, each.national_id, each.email, each.group)
            for number, each in enumerate(roster.students)
        ]
        directory = Directory(students)

        def number_of(text: str, option: str) -> int:
            if not (student := directory.find(text)):
                cause = _("“%(text)s”, given in %(option)s, is not on this roster.")
                raise FileError(file, cause % {"text": excerpt(text), "option": option})
            return student.number

        absent = {number_of(text, "--absent") for text in options["absent"] or ()}
        moved = {number_of(text, "--groups"): group for text, group in options["groups"] or ()}
        students = [
            replace(each, present=number not in absent, group=moved.get(number, each.group))
            for number, each in enumerate(students)
        ]
        cause = _("“%(name)s” has no group. Give one with --groups “%(name)s=0”, or =1.")
        if problems := [
            Remark(file, cause % {"name": excerpt(student.name)}, read.row)
            for student, read in zip(students, roster.students, strict=True)
            if student.present and student.group is None
        ]:
            raise FileError.of(problems)
        return students

    def _filled(self, results: Results, options: dict[str, Any]) -> bytes:
        file, choice = options["template"], self.choice(options, "template-")
        original = columns.open_gradebook(self.read(file), file, choice.encoding)
        asked = _extension(options["output"])
        if asked != original.extension and {asked, original.extension} & _WORKBOOKS:
            cause = _("the template keeps its format, so this name must end in .%(extension)s.")
            raise FileError(options["output"], cause % {"extension": original.extension})
        marked = entries.of_quiz(results)
        layout = find_layout(original, marked, choice)
        if layout.doubts:
            advice = _(
                "Settle it with --template-sheet NAME or --template-columns mark=COLUMN,id=COLUMN, "
                "where a column is a heading, a letter or a number."
            )
            raise FileError(file, " ".join([*layout.doubts, advice]))
        plan = plan_for(original, layout, marked)
        content = plan.filled()
        for line in [plan.summary, *map(str, plan.remarks())]:
            self.stderr.write(line, self.style.WARNING)
        return content


def _extension(path: str) -> str:
    return Path(path).suffix.lower().removeprefix(".")


def _our_own(results: Results, output: str) -> bytes:
    if _extension(output) == "xlsx":
        return as_file(spreadsheets.quiz_sheets(results), "xlsx")
    if _extension(output) not in ("csv", ""):
        raise FileError(output, _("the name must end in .csv or .xlsx."))
    return spreadsheets.plain_csv(results).encode()
