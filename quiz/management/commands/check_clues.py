from typing import Any

from django.core.management.base import CommandParser

from classroom.terms.term_file import FIELDS, read_terms
from documents.commands import FileCommand
from documents.text import one_line
from quiz import clues
from quiz.clues.wording import explain


class Command(FileCommand):
    help = "Judges clue words for a term, in order: each that is not refused counts for the next."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument("term")
        parser.add_argument("words", nargs="+", metavar="word")
        self.add_table_options(parser, FIELDS)

    def run(self, **options: Any) -> None:
        found = read_terms(self.read(options["file"]), options["file"], self.choice(options))
        entry = found.find(one_line(options["term"]), options["file"])
        card = clues.Card(entry.term, entry.expansion, entry.description, entry.forbidden)
        standing: list[str] = []
        for word in options["words"]:
            check = clues.check(card, standing, word)
            if check.verdict is not clues.Verdict.REFUSED:
                standing.append(word)
            reason = explain(check.reason, check.about)
            self.stdout.write(f"{one_line(word)}\t{check.verdict}\t{reason}")
