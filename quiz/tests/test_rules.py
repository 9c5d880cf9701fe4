from collections import Counter
from random import Random

import msgspec
import pytest

from quiz import rules
from quiz.rules import actions as a
from quiz.rules import audiences, clock, scores
from quiz.rules.audiences import Screen
from quiz.rules.state import Clue, Phase, State
from quiz.tests.hall import ANA, BEA, CARLOS, DANI, EVA, FRAN, GIL, HUGO, WORDS, Hall, refused


def test_the_worked_example():
    hall = Hall().begin().turn(EVA, 2).turn(EVA, 6).turn(FRAN, 4).turn(None, 8)

    assert hall.state.scores.groups == (6, 3)
    assert hall.state.scores.points == {EVA: 6, FRAN: 3, ANA: 4, BEA: 4, CARLOS: 1, DANI: 1}
    assert (hall.play.finished, hall.play.asking) == (4, 0)


def test_volunteers_come_first_and_the_rest_are_drawn_from_those_present():
    seconds = set()
    for seed in range(30):
        hall = Hall(roll="0011.101", seed=seed).do(a.Volunteer(), GIL).do(a.Draw())
        assert hall.play.representatives[0][0] == GIL
        seconds.add(hall.play.representatives[0][1])

    assert seconds == {ANA, BEA}


def test_more_than_two_volunteers_are_drawn_by_lot():
    drawn = set()
    for seed in range(30):
        hall = Hall(seed=seed)
        for seat in (ANA, EVA, GIL):
            hall.do(a.Volunteer(), seat)
        drawn.update(hall.do(a.Draw()).play.representatives[0])

    assert drawn == {ANA, EVA, GIL}


def test_each_group_needs_two_present():
    with refused("too_few"):
        Hall(roll="0001").do(a.Draw())


def test_the_youngest_representatives_group_starts():
    assert Hall().begin(youngest=DANI).play.asking == 1
    with refused("not_representative"):
        Hall().begin(youngest=EVA)


def test_a_representative_is_replaced_between_turns_from_their_own_group():
    hall = Hall().begin()
    with refused("not_eligible"):
        hall.do(a.Replace(ANA, by=FRAN))
    with refused("represents"):
        hall.do(a.Roll(((ANA, None),)))

    assert set(hall.do(a.Replace(ANA, by=EVA)).play.representatives[0]) == {EVA, BEA}
    with refused("not_now"):
        hall.write().do(a.Replace(EVA))


def test_no_term_comes_twice_and_the_quiz_ends_when_they_run_out():
    hall = Hall(topics=(1, 4, 1)).begin()
    dealt = [(t.topic, t.term) for t in (hall.turn(None, 8).play.turn for _ in range(6))]

    assert sorted(dealt) == [(0, 0), (1, 1), (1, 2), (1, 3), (1, 4), (2, 5)]
    assert hall.play.phase is Phase.OVER


def test_the_wheel_is_fair_to_topics_whatever_their_size():
    spun = Counter(Hall((1, 99), seed=n).begin().do(a.Spin()).play.turn.topic for n in range(200))

    assert 75 < spun[0] < 125


def test_a_skipped_term_gives_the_same_askers_a_new_term_and_minute():
    hall = Hall().begin().write()
    before = hall.play.turn
    hall.now += 40_000

    after = hall.do(a.Skip()).play.turn

    assert (after.askers, after.topic, after.clues) == (before.askers, before.topic, ())
    assert after.term != before.term
    assert hall.play.until == hall.now + 60_000


def test_when_the_minute_ends_the_valid_words_stand():
    hall = Hall().begin().write(["one"])
    hall.do(a.WriteClue(Clue("bad", "refused"))).do(a.WriteClue(Clue("odd", "suspect"))).wait()

    assert (hall.play.phase, hall.play.turn.unread) == (Phase.READING, ("one", "odd"))


def test_with_no_valid_word_the_turn_scores_nothing():
    hall = Hall().begin().write([]).wait()

    assert (hall.play.finished, hall.play.asking, hall.state.scores.groups) == (1, 1, (0, 0))


def test_without_phones_the_card_waits_for_the_teacher_to_type_it():
    assert rules.deadline(Hall(phones=False).begin().write([]).state) is None


def test_the_teacher_has_the_last_word_both_ways():
    hall = Hall().begin().write(["one"]).do(a.WriteClue(Clue("bad", "refused")))
    hall.do(a.RuleOnClue("bad", allowed=True)).do(a.RuleOnClue("one", allowed=False))
    hall.do(a.WriteClue(Clue("One", "ok")), ANA)

    assert hall.play.turn.standing == ("bad",)
    with refused("not_yours"):
        hall.do(a.RuleOnClue("One", allowed=True), ANA)


def test_a_card_holds_eight_words_and_only_the_askers_write_on_it():
    hall = Hall().begin().write()
    with refused("card_full"):
        hall.do(a.WriteClue(Clue("nine", "ok")), ANA)
    for seat in (CARLOS, EVA):
        with refused("not_yours"):
            hall.do(a.RemoveClue("one"), seat)


@pytest.mark.parametrize("words", [(), ("one",), ("one", "one"), ("one", "ten")])
def test_a_reading_is_two_unread_words(words):
    with refused("two_words"):
        Hall().begin().ask().do(a.Read(words))


def test_an_odd_last_word_is_read_alone_and_scores_as_its_reading():
    hall = Hall().begin().ask(WORDS[:3]).read().do(a.MoveOn()).read().answer(FRAN, a.Right())

    assert hall.state.scores.groups == (0, 3)


def test_a_wrong_answer_passes_the_chance_to_the_group_that_the_student_is_not_in():
    hall = Hall().begin().ask().read().answer(FRAN, a.Wrong())
    with refused("other_group"):
        hall.hand(HUGO)

    hall.answer(EVA, a.Wrong())

    assert hall.play.phase is Phase.READING
    hall.read()
    for seat, code in ((FRAN, "out"), (EVA, "out"), (ANA, "asks")):
        with refused(code):
            hall.hand(seat)
    assert hall.hand(CARLOS).wait().answering == CARLOS


def test_the_hand_raised_first_wins_though_it_arrives_second():
    hall = Hall().begin().ask().read().hand(EVA, after=2_100).hand(FRAN, after=2_040).wait()

    assert hall.answering == FRAN
    assert hall.play.turn.answer.runners_up == (EVA,)


def winners(**reactions):
    found = set()
    for seed in range(30):
        hall = Hall(seed=seed).begin().ask().read()
        for name, after in reactions.items():
            hall.hand({"eva": EVA, "fran": FRAN, "gil": GIL}[name], after)
        found.add(hall.wait().answering)
    return found


def test_a_hand_is_timed_from_when_its_phone_was_sent_the_words():
    hall = Hall().begin().ask().read().hand(EVA, after=500, lag=5).hand(FRAN, after=560, lag=120)

    answer = hall.wait().play.current.answer

    assert (answer.seat, answer.runners_up) == (FRAN, (EVA,))


def test_words_that_came_very_late_take_at_most_a_second_off_a_hand():
    hall = Hall().begin().ask().read().hand(EVA, after=5_000, lag=4_900)

    assert hall.play.call.hands == {EVA: 4_000}


def test_hands_too_close_to_tell_apart_are_drawn_by_lot():
    assert winners(eva=2_000, fran=2_010, gil=2_030) == {EVA, FRAN}


def test_the_fastest_hand_wins_however_soon_after_the_words():
    assert winners(eva=300, fran=900) == {EVA}
    assert winners(eva=340, fran=300) == {FRAN}


def test_a_hand_too_quick_for_a_person_is_pointed_out_with_those_behind_it():
    hall = Hall().begin().ask().read().hand(EVA, 5).hand(GIL, 240).hand(FRAN, 200).wait()
    assert (hall.answering, hall.play.turn.answer.hasty) == (EVA, True)

    passed_on = hall.do(a.GiveWord(FRAN)).play.turn.answer

    assert (passed_on.seat, passed_on.hasty, passed_on.runners_up) == (FRAN, False, (GIL,))


def test_no_hand_can_be_sent_before_the_words_are_read():
    hall = Hall().begin().ask().read()
    old_call = hall.play.call.key
    hall.do(a.MoveOn())
    with refused("hands_down"):
        hall.do(a.RaiseHand(old_call), EVA)
    with refused("hands_down"):
        hall.read().do(a.RaiseHand(old_call), EVA)


def test_a_second_tap_changes_nothing_and_other_hands_keep_the_window():
    hall = Hall().begin().ask().read().hand(EVA, after=50)
    once = hall.state

    assert hall.hand(EVA, after=900).state == once
    assert hall.hand(FRAN, after=200).play.until == once.play.until
    assert hall.state.hasty == {EVA: 1}


def test_the_window_runs_from_the_fastest_hand_though_it_arrives_second():
    hall = Hall().begin().ask().read().hand(EVA, after=2_100)
    closes = hall.play.until

    assert hall.hand(FRAN, after=2_040).play.until == closes - 60


def test_the_teacher_gives_the_word_over_the_fastest_hand():
    hall = Hall().begin().ask().read().hand(EVA).wait().do(a.GiveWord(HUGO)).do(a.Right())

    assert hall.state.scores.groups == (0, 4)


def test_a_pause_keeps_the_time_left_for_another_day():
    hall = Hall().begin().write([])
    hall.now += 20_000
    hall.do(a.Pause())
    assert rules.deadline(hall.state) is None
    with refused("paused"):
        hall.do(a.WriteClue(Clue("one", "ok")), ANA)

    hall.now += 86_400_000

    assert hall.do(a.Resume()).play.until == hall.now + 40_000


def test_undoing_the_end_of_the_minute_leaves_time_to_write():
    hall = Hall().begin().write([])
    kept = clock.checkpoint(hall.play, hall.play.until)

    hall.wait().do(a.Restore(kept))

    assert (hall.play.phase, hall.play.until) == (Phase.WRITING, hall.now + 15_000)


def test_new_representatives_every_few_turns():
    hall = Hall(rotate_every=2).begin().turn(EVA, 2)
    assert set(hall.play.representatives[0]) == {ANA, BEA}

    even, odd = hall.turn(EVA, 2).play.representatives

    assert (set(even), set(odd)) == ({EVA, GIL}, {FRAN, HUGO})


def test_a_cap_on_right_answers():
    with refused("capped"):
        Hall(answer_cap=1).begin().turn(EVA, 2).ask().read().hand(EVA)


def test_a_guesser_who_keeps_winning_from_the_same_two_is_pointed_out():
    hall = Hall().begin()
    for guesser in (EVA, GIL, EVA, EVA):
        hall.turn(guesser, 2)
    assert scores.streaks(hall.state.scores) == []

    assert scores.streaks(hall.turn(EVA, 2).state.scores) == [(EVA, (ANA, BEA), 3)]


def test_the_podium_does_not_split_a_tie():
    played = Hall().begin().turn(EVA, 2).turn(FRAN, 4).state.scores

    assert scores.leaders(played, 5) == [(EVA, 4), (FRAN, 3)]


@pytest.mark.parametrize("seed", range(25))
def test_whatever_is_offered_is_accepted_and_survives_storage(seed):
    chance = Random(seed)
    hall = Hall(seed=seed, rotate_every=seed % 3, answer_cap=seed % 2)
    for _ in range(300):
        seat = chance.choice([None, None, *range(8)])
        who = Screen.CONSOLE if seat is None else audiences.student(hall.state, seat)
        needs_the_database = (a.Undo, a.TickEveryone, a.End)
        offers = [o for o in rules.legal(hall.state, who) if not isinstance(o, needs_the_database)]
        if rules.deadline(hall.state) and chance.random() < 0.1:
            hall.wait()
        elif offers:
            offer = offers[0] if chance.random() < 0.7 else chance.choice(offers)
            hall.do(
                a.WriteClue(Clue(offer.word, "ok")) if type(offer) is a.AddClue else offer, seat
            )
        rules.view(hall.state, who)
        assert msgspec.json.decode(msgspec.json.encode(hall.state), type=State) == hall.state

    assert hall.play.played
