import sys

import pytest
from django.core.management import CommandError, call_command

from take6.checking import cases
from take6.checking.cases import Case, Rule
from take6.management.commands.check_take6 import IN_WORDS

# Written apart from the site's own rules, as a student would.
ENGINE = """
import json, sys

def bulls(card):
    if card == 55: return 7
    if card % 11 == 0: return 5
    if card % 10 == 0: return 3
    return 2 if card % 5 == 0 else 1

for line in sys.stdin:
    turn = json.loads(line)
    rows, picks = turn["rows"], turn["picks"]
    ends = [row[-1] for row in rows]
    taken = [0] * len(picks)
    for card in sorted(picks):
        lower = [row for row in rows if row[-1] < card]
        row = max(lower, key=lambda row: row[-1]) if lower else rows[turn["row_choice"]]
        if len(row) == 5 or not lower:
            taken[picks.index(card)] = sum(map(bulls, row))
            row.clear()
        row.append(card)
    print(json.dumps({"rows": rows, "bulls": taken}), flush=True)
"""
MISTAKES = [
    (Rule.NEAREST_BELOW, "max(lower, key=lambda row: row[-1])", "lower[0]"),
    (Rule.LOWEST_FIRST, "in sorted(picks)", "in picks"),
    (Rule.ROOM_FOR_FIVE, "len(row) == 5", "len(row) == 4"),
    (Rule.SIXTH_TAKES, "len(row) == 5", "len(row) == 6"),
    (Rule.BELOW_EVERY_ROW, " or not lower", ""),
    (Rule.CHOSEN_ROW, 'rows[turn["row_choice"]]', "min(rows, key=lambda r: sum(map(bulls, r)))"),
    (Rule.ENDS_IN_5, "return 2 if", "return 1 if"),
    (Rule.MULTIPLES_OF_10, "card % 10 == 0", "card % 10 == 0 and card < 100"),
    (Rule.MULTIPLES_OF_11, "return 5", "return 4"),
    (Rule.THE_55, "return 7", "return 5"),
    (Rule.BY_SEAT, "picks.index(card)", "sorted(picks).index(card)"),
    (Rule.TEN_PLAYERS, 'turn["picks"]', 'turn["picks"][:8]'),
]


def check(source, *options):
    call_command("check_take6", *options, "--", sys.executable, "-c", source)


def test_the_rules_own_example():
    case = Case(((12,), (37,), (43, 44, 50, 55, 58), (61,)), (3, 14, 60, 62), 1)

    assert cases.answer_to(case) == cases.Answer(((12, 14), (3,), (60,), (61, 62)), (1, 0, 17, 0))


def test_the_turns_cover_every_rule_and_every_number_of_players():
    turns = cases.cases("0")

    assert {cases.rule_tried_by(case) for case in turns} == set(Rule) == set(IN_WORDS)
    assert {len(case.picks) for case in turns} == set(range(2, 11))
    for case in turns:
        in_sight = [*case.picks, *(card for row in case.rows for card in row)]
        assert len(set(in_sight)) == len(in_sight)


def test_a_right_engine_passes(capsys):
    check(ENGINE)

    assert "turns agree" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "right", "wrong"), MISTAKES, ids=[m[0].name for m in MISTAKES])
def test_a_wrong_engine_is_told_its_rule_with_a_small_turn(rule, right, wrong):
    assert right in ENGINE

    with pytest.raises(CommandError) as failure:
        check(ENGINE.replace(right, wrong))

    named, _heading, turn, *_answers = str(failure.value).splitlines()
    assert named.endswith(str(IN_WORDS[rule]))
    assert turn.count(",") <= (14 if rule is Rule.TEN_PLAYERS else 11)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            ENGINE.replace(", flush=True", "").replace(
                "import json", "import io, sys; sys.stdout = open(1, 'w'); import json"
            ),
            "flush its output",
        ),
        ("input(); raise SystemExit(3)", "ended, with status 3"),
        ("print('Welcome to Toma 6!')", "printed 'Welcome to Toma 6!'"),
        ("print('{\"rows\": 3}')", "Expected `array`"),
        ("import os\nwhile True: os.write(1, b'\\xff' * 999)", "is not an answer"),
    ],
)
def test_a_program_that_hangs_crashes_or_prints_rubbish_gets_a_clear_message(source, said):
    with pytest.raises(CommandError, match=said):
        check(source, "--seconds=1")


def test_a_program_that_is_not_there():
    with pytest.raises(CommandError, match="“no-such-engine” cannot be started"):
        call_command("check_take6", "no-such-engine")
