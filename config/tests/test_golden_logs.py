"""Kept logs replay as they were played. `python -m scripts.keep_logs GAME NAME` keeps more."""

from typing import get_args

import msgspec
import pytest

from modulopoly.rules import actions as modulopoly
from polls.rules import actions as poll
from quiz.marks.formula import Points
from quiz.rules import actions as quiz
from tables import actions, history
from tables.game import games
from tables.versions import game_of
from testing import golden_logs

KEPT = sorted(golden_logs.FOLDER.iterdir())
GAMES = sorted(key for key, game in games.items() if not game.__module__.startswith("testing"))

# `Game.prepare` turns each of these into another action, which is the one logged.
NEVER_LOGGED = {
    *(quiz.CheckIn, quiz.Tick, quiz.TickEveryone, quiz.AddClue, quiz.Undo, quiz.Recount),
    *(quiz.Simulate, quiz.Recall, modulopoly.Answer),
    *(poll.CheckIn, poll.Answer, poll.Tick, poll.TickEveryone, poll.Ask, poll.Reveal, poll.Undo),
    poll.Simulate,
}

OTHER_POINTS_AND_CLOCKS = {
    "quiz.marks.formula._BY_READING": (Points(9, 8, 7),) * 4,
    "quiz.rules.turns.SPIN_TIME": 1,
    "quiz.rules.turns.WRITING_TIME": 2,
    "quiz.rules.clock.LEAST_TIME_BACK": 3,
    "quiz.rules.hands.HASTY": 9000,
    "quiz.rules.hands.WINDOW": 4,
    "quiz.rules.hands.TOO_CLOSE": 9000,
    "polls.rules.clock.LEAST_TIME_BACK": 1,
    "polls.rules.clock.MORE_TIME": 2,
    "take6.rules.SHOWING_MS": 1,
    "take6.rules.PLACING_MS": 2,
    "take6.rules.SCORING_MS": 3,
    "casino.blackjack.rules.IDLE_MS": 1,
    "casino.blackjack.rules.BETTING_MS": 2,
    "casino.blackjack.rules.AWAY_MS": 3,
    "casino.blackjack.rules.TURN_MS": 4,
    "casino.blackjack.cards.HALVES_RETURNED": dict.fromkeys(
        ("bust", "lost", "tie", "won", "blackjack"), 6
    ),
    "casino.roulette.rules.BETTING_MS": 1,
    "casino.roulette.rules.SPIN_MS": 2,
    "modulopoly.rules.QUICK_MOVE_MS": 1,
    "modulopoly.rules.board.ALL_POINTS": 5000,
    "modulopoly.rules.board.CARDS_OF_A_COLOUR": 1,
    "modulopoly.rules.board.LEAST_ROLL_TO_PASS": 7,
}


@pytest.fixture
def other_points_and_clocks(monkeypatch):
    for name, value in OTHER_POINTS_AND_CLOCKS.items():
        monkeypatch.setattr(name, value)


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.name)
def test_a_kept_log_gives_the_same_states_and_payments_whatever_new_tables_get(
    db, path, other_points_and_clocks
):
    for log in golden_logs.read(path):
        table = log.as_table()
        read = msgspec.json.Decoder(game_of(table).state_type).decode
        for step, line, state in zip(history.steps(table), log.lines, log.states(), strict=True):
            assert read(msgspec.json.encode(step.state)) == read(state), line.action
            assert msgspec.json.encode(step.payments) == msgspec.json.encode(line.payments)


@pytest.mark.parametrize("key", GAMES)
def test_every_action_of_todays_rules_is_in_a_kept_log(key):
    game = games[key]
    kept = {
        msgspec.json.decode(line.action)["type"]
        for path in golden_logs.FOLDER.glob(f"{key}-*")
        for log in golden_logs.read(path)
        if log.rules_version == game.rules_version
        for line in log.lines[1:]
    }
    logged = set(get_args(actions.loggable(game))) - NEVER_LOGGED
    assert {kind.__struct_config__.tag for kind in logged} == kept


@pytest.mark.parametrize("key", [key for key in GAMES if games[key].constants()])
def test_a_new_table_gets_every_one_of_todays_points_and_clocks(db, key, other_points_and_clocks):
    game, log = games[key], golden_logs.read(min(golden_logs.FOLDER.glob(f"{key}-*")))[0]
    setup, todays = log.lines[0], game.constants()
    context = {**msgspec.json.decode(setup.context), "constants": todays}
    setup.context = msgspec.json.encode(context).decode()
    log.lines, log.rules_version = [setup], game.rules_version

    [step] = history.steps(log.as_table())

    assert step.state.constants == todays != type(todays)()
