import msgspec
import pytest

from modulopoly import rules
from modulopoly.edition import Question
from modulopoly.rules import actions as do
from modulopoly.rules.board import CENTRE
from modulopoly.rules.state import Phase
from modulopoly.tests.positions import ALL_COLOURS, CAPITAL, card, play, points, position, roll
from refusals import Refused
from tables.rules import Context

RIGHT = do.CheckedAnswer("bern", matches=True)
NO_MATCH = do.CheckedAnswer("The federal city", matches=False)


def asked(**changes):
    return roll(position(**changes), 6)


def drawn(chance, *players):
    return roll(position(*players, chance=chance), 3)


def choice_of(state, text):
    return do.Choose(rules.view(state, 0).question.choices.index(text))


def test_the_highest_roll_starts_and_those_who_tie_roll_again():
    game = rules.setup(position().setup, (0, 1, 2), Context(now=0))
    game = play(play(game, do.PickPawn(4)), do.PickPawn(0))
    assert do.PickPawn(4) not in rules.legal(game, 2)

    game = play(game, do.PickPawn(1), 5, 2, 5, 1, 3)

    assert game.opening_rolls == ({0: 5, 1: 2, 2: 5}, {0: 1, 2: 3})
    assert (game.current, game.phase) == (2, Phase.ROLL)
    assert (points(game), game.bank) == ([500, 500, 500], 32_500)


@pytest.mark.parametrize(("origin", "die", "end"), [(4, 5, 6), (22, 6, 0), (6, 6, 12)])
def test_a_pawn_stops_on_a_question_square_that_it_would_pass(origin, die, end):
    game = roll(position({"square": origin}), die)

    assert (game.player.square, game.phase) == (end, Phase.ANSWER)


def test_a_module_is_paid_to_the_bank_and_play_passes_to_the_left():
    game = play(roll(position({"square": 6}), 2), do.Buy())

    assert (game.players[0].modules, game.stock) == ((0, 1, 0, 0), (9, 8, 9, 9))
    assert (points(game), game.bank, game.current) == ([0, 500, 500], 33_000, 1)


def test_a_module_beyond_ones_means_is_not_offered():
    game = roll(position({"points": 450}), 1)

    assert (game.current, game.events[-1].kind) == (1, "cannot_pay")


@pytest.mark.parametrize(("held", "phase"), [(6, Phase.BUY), (7, Phase.ROLL)])
def test_a_second_card_is_sold_only_while_one_remains_for_each_who_has_none(held, phase):
    assert roll(position({"modules": (held, 0, 0, 0)}), 1).phase is phase


def test_the_last_card_goes_to_whoever_has_none():
    game = position({}, {"modules": (7, 0, 0, 0)}, {"modules": (1, 0, 0, 0)})

    assert play(roll(game, 1), do.Buy()).stock[0] == 0


def test_an_unaided_answer_earns_500_and_everyone_sees_the_card():
    game = play(asked(), RIGHT)

    assert points(game) == [1000, 500, 500]
    assert rules.view(game, None).verdict.answer == "Bern"


@pytest.mark.parametrize(("text", "total"), [("Bern", 750), ("Basel", 500)])
def test_a_chosen_answer_earns_250_or_nothing(text, total):
    game = play(asked(), do.AskChoices())

    assert points(play(game, choice_of(game, text)))[0] == total


def test_having_seen_the_choices_one_cannot_answer_unaided():
    with pytest.raises(Refused):
        play(play(asked(), do.AskChoices()), RIGHT)


def test_the_player_on_the_right_judges_what_does_not_match():
    game = play(asked(), NO_MATCH)

    assert rules.waiting_on(game) == [2]
    assert [rules.view(game, seat).question.answer for seat in (0, 1, 2)] == [None, None, "Bern"]
    assert points(play(game, do.Judge(right=True)))[0] == 1000
    assert points(play(game, do.Judge(right=False)))[0] == 500
    with pytest.raises(Refused, match="not_your_turn"):
        play(game, do.Judge(right=True), seat=0)


def test_a_bot_or_an_absent_reader_accepts_only_a_match():
    assert not play(asked(bots=(2,)), NO_MATCH).verdict.right
    assert not play(play(asked(), NO_MATCH), do.TimeUp()).verdict.right


@pytest.mark.parametrize("seat", [0, 1, 2, None])
def test_not_even_the_reader_gets_the_answer_before_the_player_has_given_theirs(seat):
    game = asked()

    assert b"Bern" not in msgspec.json.encode([rules.view(game, seat), rules.legal(game, seat)])


def test_a_card_that_comes_round_again_is_not_shown_beside_its_answer():
    game = roll(play(asked(), RIGHT), 6)

    assert b"Bern" not in msgspec.json.encode(rules.view(game, 1))


@pytest.mark.parametrize("text", ["", "   ", "a\0b"])
def test_an_answer_needs_text(text):
    with pytest.raises(Refused, match="no_answer"):
        play(asked(), do.CheckedAnswer(text, matches=False))


def test_the_bank_pays_what_it_has():
    game = play(asked(bank=150), RIGHT)

    assert (points(game)[0], game.bank) == (650, 0)


def test_a_used_up_deck_is_shuffled_again():
    deck = tuple(Question(text, ("x", "y"), "x") for text in "abc")
    game, seen = position(questions=deck), []
    for _ in range(6):
        game = roll(game, 6)
        seen.append(rules.view(game, None).question.text)
        game = play(game, do.TimeUp())

    assert sorted(seen[:3]) == sorted(seen[3:]) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("effect", "target", "after"),
    [
        ("gain 200", None, [700, 500, 500]),
        ("lose 200", None, [300, 500, 500]),
        ("lose 800", None, [0, 500, 500]),
        ("give 100", 2, [400, 500, 600]),
        ("take 100", 1, [600, 400, 500]),
        ("take 900", 1, [1000, 0, 500]),
    ],
)
def test_chance_moves_points_and_nobody_goes_below_zero(effect, target, after):
    assert points(play(drawn(card(effect)), do.PlayCard(target))) == after


def test_a_missed_turn_is_missed_once():
    game = play(drawn(card("miss_turn")), do.PlayCard())
    order = []
    for _ in range(5):
        order.append(game.current)
        game = play(roll(game, 6), do.TimeUp())

    assert order == [1, 2, 1, 2, 0]


@pytest.mark.parametrize(
    ("effect", "square", "phase"),
    [
        ("roll_again", 3, Phase.ROLL_AGAIN),
        ("move 2", 5, Phase.BUY),
        ("move -2", 1, Phase.BUY),
        ("move 3", 6, Phase.ANSWER),
        ("question", 3, Phase.ANSWER),
    ],
)
def test_some_cards_carry_the_turn_on(effect, square, phase):
    game = play(drawn(card(effect)), do.PlayCard())

    assert (game.current, game.player.square, game.phase) == (0, square, phase)


def test_being_sent_to_start_draws_no_question():
    game = play(drawn(card("send_to_start"), {}, {"square": 14}), do.PlayCard(1))

    assert (game.current, game.player.square, game.phase) == (1, 0, Phase.ROLL)


def test_a_duty_cannot_be_declined_and_a_choice_can():
    assert rules.legal(drawn(card("lose 100")), 0) == [do.PlayCard()]
    choice = drawn(card("lose 100", "question", optional=True))
    assert points(play(choice, do.Decline())) == [500, 500, 500]


def test_a_choice_that_one_cannot_pay_for_can_only_be_declined():
    game = drawn(card("give 100", "gain 300", optional=True), {"points": 50})

    assert rules.legal(game, 0) == [do.Decline()]


def test_a_protection_is_kept_and_stops_one_harmful_card():
    assert play(drawn(card("protection")), do.PlayCard()).players[0].protections == 1

    own = play(drawn(card("lose 100", "miss_turn"), {"protections": 2}), do.PlayCard()).players[0]
    assert (own.points, own.turns_to_miss, own.protections) == (500, 0, 1)

    robbed = play(drawn(card("take 100"), {}, {"protections": 1}), do.PlayCard(1))
    assert (points(robbed), robbed.players[1].protections) == ([500, 500, 500], 0)


def test_a_protection_does_not_pay_for_a_choice():
    game = drawn(card("lose 100", "question", optional=True), {"protections": 1})

    player = play(game, do.PlayCard()).player
    assert (player.points, player.protections) == (400, 1)


def in_exam():
    return play(position({"points": 1200, "modules": ALL_COLOURS}), do.SitExam())


@pytest.mark.parametrize(
    "player", [{"points": 950, "modules": ALL_COLOURS}, {"points": 5000, "modules": (3, 1, 1, 0)}]
)
def test_the_exam_takes_every_colour_and_the_fee(player):
    with pytest.raises(Refused, match="not_ready_for_exam"):
        play(position(player), do.SitExam())


def test_the_player_on_the_left_reads_the_exam():
    game = in_exam()

    assert (game.player.square, game.player.points) == (CENTRE, 200)
    assert rules.waiting_on(play(game, NO_MATCH)) == [1]


@pytest.mark.parametrize("die", range(1, 7))
def test_a_right_answer_and_a_4_5_or_6_win(die):
    game = play(in_exam(), do.AskChoices())

    game = roll(play(game, choice_of(game, "Bern")), die)

    assert rules.is_over(game) == (die in (4, 5, 6))
    assert points(game)[0] == 200


def test_after_failing_one_rolls_from_a_chance_square_and_draws_no_card_for_it():
    game = play(in_exam(), do.TimeUp())
    for _ in range(2):
        game = play(roll(game, 6), do.TimeUp())
    assert rules.legal(game, 0) == [do.RollFrom(square) for square in (3, 9, 15, 21)]

    game = play(game, do.RollFrom(15), 1)

    assert (game.players[0].square, game.players[0].modules) == (16, ALL_COLOURS)
    assert (game.card, points(game)[0]) == (None, 200)


def test_the_clock_neither_buys_nor_pays_for_the_exam():
    assert points(play(roll(position(), 1), do.TimeUp()))[0] == 500
    ready = position({"points": 1000, "modules": ALL_COLOURS})
    assert points(play(ready, do.TimeUp(), 1))[0] == 1000


def test_the_goal_says_what_is_still_needed():
    goal = rules.view(position({"points": 750, "modules": (2, 0, 1, 0)}), 0).goals[0]

    assert (goal.colours, goal.points) == ((1, 3), 1250)


def test_a_withdrawn_question_is_replaced_and_never_drawn_again():
    game = asked(questions=(CAPITAL, Question("Other?", ("x", "y"), "x")))
    closed = game.asking.question

    game = play(game, do.Withdraw((closed,)))

    for _ in range(4):
        assert game.asking.question != closed
        game = roll(play(game, do.TimeUp()), 6)
