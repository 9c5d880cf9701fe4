import json
from typing import Any

from django.core.management.base import CommandParser

from classroom.bank.content import Content, Kind, numbers
from classroom.bank.content.markup import plain
from classroom.bank.files import FIELDS, read_bank
from documents.commands import FileCommand


class Command(FileCommand):
    help = "Prints as JSON the questions of a GIFT, Aiken, Moodle XML or spreadsheet file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        self.add_table_options(parser, FIELDS)

    def run(self, **options: Any) -> None:
        found = read_bank(self.read(options["file"]), options["file"], self.choice(options))
        for remark in found.remarks:
            self.warn([remark])
        records = [record_of(entry.content) for entry in found.entries]
        self.stdout.write(json.dumps(records, ensure_ascii=False, indent=1))


def record_of(content: Content) -> dict[str, Any]:
    record: dict[str, Any] = {"kind": content.kind.value, "text": plain(content.text)}
    if content.number is not None:
        tolerance = float(content.tolerance or 0)
        return record | {
            "right": [numbers.written(content.number)],
            "wrong": [],
            "tolerance": tolerance,
        }
    right, wrong = _sides(content)
    return record | {"right": right, "wrong": wrong}


def _sides(content: Content) -> tuple[list[Any], list[str]]:
    match content.kind:
        case Kind.TEXT:
            return list(content.accepted), list(content.wrong)
        case Kind.MATCHING:
            pairs = [[plain(pair.prompt), plain(pair.match)] for pair in content.prompts]
            return pairs, [plain(pair.match) for pair in content.pairs if not pair.prompt]
        case Kind.ORDERING:
            return [plain(choice.text) for choice in content.choices], []
        case _:
            right = [choice.text for choice in content.choices if choice.right]
            wrong = [option for option in content.options if option not in right]
            return list(map(plain, right)), list(map(plain, wrong))
