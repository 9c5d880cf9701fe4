"""The rules on the engine: what is stored, what undo restores, and who sees what."""

import json
from contextlib import suppress
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.check_in import codes
from classroom.terms.models import Term
from quiz import services
from quiz.models import Quiz
from quiz.rules import actions
from quiz.rules.state import Options
from quiz.tests.classroom import NAMES, TERMS
from quiz.tests.hall import ANA, BEA, CARLOS, EVA, FRAN, GIL, HUGO, refused
from refusals import Refused
from tables import audit
from tables import services as tables
from tables.models import Move


def present(room):
    return set(room.quiz.participants.filter(present=True).values_list("number", flat=True))


def test_a_finished_turn_is_stored_and_undo_takes_it_back(room):
    room.begin().write().do("finish_card").do("read", words=["four", "two"])
    room.answer(FRAN, "wrong").answer(EVA, "right")

    turn = room.quiz.turns.get()
    assert (turn.guesser.name, turn.guesser_group, turn.words_heard) == ("Eva", 0, 2)
    assert (turn.clues, turn.missed_by) == (["four", "two", "one", "three"], [FRAN])

    room.do("undo")

    assert not room.quiz.turns.exists()
    assert room.frame(EVA)["view"]["me"]["points"] == 0
    assert room.frame(FRAN)["view"]["me"]["standing"] == "out"
    room.do("undo").do("undo")
    assert room.frame(FRAN)["view"]["me"]["standing"] == "answers"


@pytest.mark.slow
def test_undo_goes_back_to_the_start_and_keeps_attendance(room):
    room.begin().turn(EVA).turn(FRAN).do("end")
    assert Quiz.objects.get().ended_at

    while room.state.depth:
        room.do("undo")

    assert (room.state.play.phase, room.state.scores.groups) == ("gathering", (0, 0))
    assert (room.quiz.turns.count(), len(present(room))) == (0, 8)
    assert Quiz.objects.get().ended_at is None
    assert audit.run().problems == []


@pytest.mark.parametrize("kind", ["right", "wrong", "undo"])
def test_a_button_pressed_in_two_tabs_counts_once(room, kind):
    room.begin().write().do("finish_card").do("read").do("give_word", seat=EVA)
    pressed = room.offer(kind)
    once = room.send(pressed).state

    with refused("turn_passed"):
        room.send(pressed)
    assert room.state == once


def test_an_amended_turn_shows_at_once_and_survives_undoing_a_later_one(room):
    room.begin().turn(EVA).turn(FRAN)
    room.quiz.turns.filter(number=1).update(words_heard=4)

    services.reconcile(quiz=room.quiz, teacher=room.teacher)

    assert room.state.scores.groups == (3, 4)
    assert room.do("undo").state.scores.groups == (3, 0)


def test_nothing_can_be_undone_once_the_quiz_is_finished_for_good(room):
    services.finish(quiz=room.begin().turn(EVA).quiz, teacher=room.teacher)

    assert (room.frame()["status"], room.frame()["legal"]) == ("finished", [])
    assert room.frame(GIL)["view"]["scene"]["phase"] == "over"
    with refused("not_now"):
        room.send({"type": "undo"})


def test_at_the_end_a_phone_gets_its_place_and_ties_share_one(room):
    room.begin().turn(EVA)
    assert "place" not in room.frame(EVA)["view"]

    room.do("end")

    places = [room.frame(seat)["view"].get("place") for seat in (EVA, ANA, BEA, GIL)]
    assert places == [1, 2, 2, None]


def test_closing_the_table_ends_the_quiz(room):
    tables.close(room.begin().quiz.table_id)

    assert Quiz.objects.get().ended_at


@pytest.mark.slow
def test_only_the_askers_and_the_console_get_the_term_before_the_turn_ends(room):
    def knowing(secret):
        screens = {seat: room.frame(seat) for seat in range(8)}
        screens |= {"console": room.frame(), "projector": room.frame(screen="projector")}
        screens["pretender"] = room.frame(EVA, screen="projector")
        return {who for who, frame in screens.items() if secret in json.dumps(frame)}

    room.begin().write()
    assert knowing(room.term) == knowing(TERMS[room.term]) == {ANA, BEA, "console"}
    room.do("finish_card").do("read").do("give_word", seat=EVA)
    assert knowing(room.term) == knowing("three") == {ANA, BEA, "console"}

    room.do("right")

    assert len(knowing(room.term)) == 11


def test_phones_share_a_small_view(room):
    room.begin().write().do("finish_card").do("read")
    eva, gil = room.frame(EVA), room.frame(GIL)

    assert (eva["view"], eva["legal"]) == (gil["view"], gil["legal"])
    assert len(json.dumps(eva, separators=(",", ":"))) < 600
    room.now += 1_500
    assert room.do("raise_hand", EVA).frame(GIL)["view"] == gil["view"]


def test_the_log_names_nobody_and_holds_no_description(room):
    room.begin().turn(EVA)
    logged = " ".join(Move.objects.values_list("action", flat=True))

    assert not [text for text in [*NAMES, *TERMS.values()] if text in logged]


@pytest.mark.parametrize(
    "action",
    [
        *({"type": kind} for kind in ("undo", "end", "seal", "skip", "pause", "tick_everyone")),
        *({"type": kind} for kind in ("recount", "simulate", "finish_card", "right")),
        {"type": "tick", "seat": HUGO, "present": False},
        {"type": "add_clue", "word": "friction"},
        {"type": "rule_on_clue", "word": "one", "allowed": False},
    ],
    ids=lambda action: action["type"],
)
def test_a_student_cannot_act_for_the_teacher_or_the_askers(room, action):
    with refused("not_yours"):
        room.begin().write().send(action, by=CARLOS)


def test_a_student_checks_in_late_with_the_code_until_it_expires(room):
    room.begin().send({"type": "tick", "seat": HUGO, "present": False}).write()
    photographed = room.code
    room.now += 2 * codes.SHOWN_FOR
    with refused("wrong_code"):
        room.do("check_in", HUGO, code=photographed)
    with refused("wrong_code"):
        room.do("check_in", HUGO, code=codes.ticket(room.quiz.table_id, room.students[GIL].pk))
    assert HUGO not in present(room)

    room.do("check_in", HUGO, code=f" {room.code[:3]} {room.code[3:]}".lower())

    assert HUGO in present(room)
    assert room.frame(HUGO)["view"]["me"]["group"] == 1


def test_the_teachers_ruling_is_remembered_for_the_term(room):
    word = room.begin().write().term.lower()
    room.do("add_clue", ANA, word=word)
    assert word not in room.state.play.turn.standing

    room.do("rule_on_clue", word=word, allowed=True).do("remove_clue", ANA, word=word)

    assert word in room.do("add_clue", BEA, word=word).state.play.turn.standing
    assert Term.objects.get(text=room.term).clue_overrides == {word: True}


@pytest.mark.parametrize("word", [" ", "a\x00b", "a\nb", "\u202eabc"])
def test_a_clue_is_printable(room, word):
    with refused("not_a_word"):
        room.begin().write().do("add_clue", ANA, word=word)


def test_the_teacher_is_warned_when_one_group_has_asked_more(room):
    assert room.begin().turn(EVA).frame()["view"]["asked_more"] == 0
    assert room.turn(EVA).frame()["view"]["asked_more"] is None


@pytest.mark.slow
def test_a_move_costs_the_same_queries_whatever_the_history(room):
    def cost_of_a_turn():
        with CaptureQueriesContext(connection) as queries:
            room.turn(EVA).do("undo").do("right")
        return len(queries)

    room.begin().turn(EVA)  # The first has no played term to ask about.

    assert cost_of_a_turn() == cost_of_a_turn()


def test_a_class_without_phones_is_played_from_the_console(room):
    room.start(options=Options(phones=False)).do("tick_everyone").do("draw").do("begin")
    room.do("spin").wait().now += 120_000
    guesser = room.do("add_clue", word="one").do("finish_card").do("read").offer("give_word")

    turn = room.send(guesser).do("right").quiz.turns.get()

    assert (turn.guesser.number, turn.words_heard) == (guesser["seat"], 1)


@pytest.mark.slow
def test_on_another_day_only_those_who_check_in_again_play_and_nobody_loses_attendance(room):
    room.begin().turn(EVA)
    room.now += 7 * 86_400_000
    assert room.frame()["view"]["roll_expires"] < room.now
    again = {**room.offer("new_day"), "same_class": False}

    room.send(again).do("check_in", FRAN, code=room.code)
    services.reconcile(quiz=room.quiz, teacher=room.teacher)

    assert room.state.roll == "0011.1.."
    assert present(room) == set(range(8))
    assert room.frame()["view"]["roll_expires"] > room.now
    assert room.frame(screen="projector")["view"]["checks_in_again"]
    with pytest.raises(Refused):
        room.send(again)  # from a second tab
    room.do("resume").write().do("finish_card").do("read")
    assert [action["type"] for action in room.frame(GIL)["legal"]] == ["check_in"]
    assert room.do("check_in", EVA, code=room.code).frame(EVA)["view"]["me"]["points"] == 4


def test_the_projector_offers_no_action_that_holds_an_unread_word(room):
    room.begin().write().do("finish_card").do("read")
    shown = room.frame(screen="projector")

    offered = {action["type"] for action in shown["legal"]}
    assert offered == {"move_on", "skip", "pause", "end", "undo"}
    assert "three" not in str(shown)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_any_action_from_anyone_is_taken_or_refused_and_the_rows_keep_up(room, seed):
    chance = Random(seed)
    values = [0, 1, EVA, FRAN, 9_999, True, False, None, "one", "", ["one"], ["one", "two"]]
    room.start(options=Options(rotate_every=2, answer_cap=1)).begin()
    for _ in range(250):
        by = chance.choice([None, None, None, *range(8)])
        offers = room.frame(by)["legal"]
        if offers and chance.random() < 0.6:
            action = chance.choice(offers[:3])
        else:
            kind = chance.choice([each for each in actions.SENT if each is not actions.Seal])
            fields = {name: chance.choice(values) for name in kind.__struct_fields__}
            action = {"type": kind.__struct_config__.tag, **fields}
        with suppress(Refused):
            room.send(action, by)
        if room.state.play.until and chance.random() < 0.2:
            room.wait()

    state = room.state
    assert room.quiz.turns.count() == state.play.finished
    assert room.quiz.checkpoints.count() == state.depth
    services.reconcile(quiz=room.quiz, teacher=room.teacher)
    assert (room.state.scores, room.state.roll.ljust(8, ".")) == (state.scores, state.roll)
    assert audit.run().problems == []
