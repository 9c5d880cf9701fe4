from argparse import ArgumentParser
from contextlib import closing
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from take6.checking import cases
from take6.checking.cases import Answer, Case, Rule
from take6.checking.program import Misbehaved, Program, as_line

IN_WORDS = {
    Rule.NEAREST_BELOW: gettext_lazy(
        "A card joins the row whose last card is nearest below it, and rows keep their places."
    ),
    Rule.LOWEST_FIRST: gettext_lazy(
        "Cards are placed from the lowest to the highest, not by seat."
    ),
    Rule.ROOM_FOR_FIVE: gettext_lazy("A row holds five cards: the fifth takes nothing."),
    Rule.SIXTH_TAKES: gettext_lazy("A row's sixth card takes the other five, and starts the row."),
    Rule.BELOW_EVERY_ROW: gettext_lazy("A card below every row takes a row, and starts it."),
    Rule.CHOSEN_ROW: gettext_lazy("A card below every row takes the row that row_choice names."),
    Rule.ENDS_IN_5: gettext_lazy("A card that ends in 5 carries 2 bulls."),
    Rule.MULTIPLES_OF_10: gettext_lazy("A multiple of 10 carries 3 bulls."),
    Rule.MULTIPLES_OF_11: gettext_lazy("A multiple of 11 carries 5 bulls."),
    Rule.THE_55: gettext_lazy("The 55 carries 7 bulls."),
    Rule.BY_SEAT: gettext_lazy("Bulls go to the seat that played the card, in the order of picks."),
    Rule.ONE_AT_A_TIME: gettext_lazy("Each card finds the rows as the cards before it left them."),
    Rule.TEN_PLAYERS: gettext_lazy("The rules are the same for any number from 2 to 10 players."),
}


class Command(BaseCommand):
    help = "Checks a program's engine for ¡Toma 6!, turn by turn. See docs/league.md."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("command", nargs="+", metavar="COMMAND", help="after --")
        parser.add_argument("--seed", default="0", help="another one gives other turns")
        parser.add_argument(
            "--seconds",
            type=int,
            default=5,
            choices=range(1, 601),
            metavar="N",
            help="for an answer",
        )

    def handle(self, *args: Any, command: list[str], seed: str, seconds: int, **more: Any) -> None:
        turns = cases.cases(seed)
        try:
            with closing(Program(command, seconds)) as program:
                _check(program, turns)
        except Misbehaved as fault:
            raise CommandError(str(fault)) from None
        self.stdout.write(_("All %(count)s turns agree.") % {"count": len(turns)})


def _check(program: Program, turns: list[Case]) -> None:
    given: dict[Case, Answer] = {}

    def fails(case: Case) -> bool:
        try:
            given[case] = program.ask(case)
        except Misbehaved as fault:
            raise Misbehaved("\n".join([str(fault), _shown(_("The turn:"), case)])) from None
        return given[case] != cases.answer_to(case)

    if failed := next(filter(fails, turns), None):
        case = cases.smallest(failed, fails)
        lines = [
            _("This rule is broken: %(rule)s") % {"rule": IN_WORDS[cases.rule_tried_by(case)]},
            _shown(_("The turn:"), case),
            _shown(_("The right answer:"), cases.answer_to(case)),
            _shown(_("What the program answered:"), given[case]),
        ]
        raise CommandError("\n".join(lines))


def _shown(heading: str, value: Case | Answer) -> str:
    return f"{heading}\n  {as_line(value)}"
