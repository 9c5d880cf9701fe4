"""Everybody guesses beside the quiz, and the quiz does not notice."""

import json

import pytest

from accounts import personal_data
from accounts.ledger.queries import balance
from classroom.learning.models import Outcome
from classroom.terms.models import Term, Topic
from live import jobs
from quiz.marks.insights import insights_of
from quiz.marks.queries import results_of
from quiz.marks.services import closing, corrections
from quiz.models import Guess
from quiz.rules.state import Options
from quiz.silent.results import CREDITS_FOR_A_GUESS
from quiz.tests.classroom import NAMES, Classroom
from quiz.tests.hall import ANA, CARLOS, EVA, FRAN, GIL, HUGO, refused
from tables import actions, audit, engine, snapshots
from tables.frames import Frames
from tables.models import Move
from tables.snapshots import Viewer


@pytest.fixture
def school(make_user, monkeypatch):
    return Classroom(make_user, monkeypatch)


def read(room):
    return room.write().do("finish_card").do("read")


def guess(room, seat, text):
    return room.send({"type": "guess", "text": text}, seat)


def offered(room, seat):
    return [action["type"] for action in room.frame(seat)["legal"]]


def said_to(room, *seats):
    return [room.frame(seat)["view"]["me"]["silent"] for seat in seats]


def counts(room):
    return room.frame(screen="projector")["view"]["guesses"]


def reported():
    jobs.hurry()
    return dict(Outcome.objects.values_list("place__name", "score"))


def test_all_but_the_two_who_ask_have_one_guess_at_each_reading(room):
    room.begin().write().do("finish_card")
    with refused("not_now"):
        guess(room, EVA, "early")
    room.do("read")

    assert offered(room, CARLOS) == ["raise_hand", "guess"]
    assert "guess" not in offered(room, ANA)
    with refused("asks"):
        guess(room, ANA, room.term)
    with refused("bad_answer"):
        guess(room, EVA, " \0 ")
    guess(room, EVA, "first")
    with refused("guessed"):
        guess(room, EVA, "again")
    assert offered(room, EVA) == ["raise_hand"]

    room.answer(HUGO, "wrong")
    assert offered(room, HUGO) == offered(room, FRAN) == ["guess"]
    guess(room.do("move_on").do("read"), EVA, "second")
    assert dict(Guess.objects.values_list("reading", "text")) == {1: "first", 2: "second"}


def test_no_screen_can_tell_a_right_guess_from_a_wrong_one_until_the_turn_ends(room):
    read(room.begin())
    guess(guess(guess(room, EVA, room.term.lower()), GIL, "banana"), HUGO, f"big {room.term}")

    assert room.frame(EVA)["view"] == room.frame(GIL)["view"]
    assert room.term.lower() not in json.dumps(room.frame(EVA)).lower()
    assert counts(room) == {"students": 3}
    assert set(Guess.objects.values_list("verdict", flat=True)) == {""}

    room.answer(FRAN, "right")
    assert said_to(room, EVA, GIL, HUGO, FRAN) == ["right", "wrong", "close", ""]
    assert counts(room) == {"students": 3, "right": 1}
    room.do("spin")
    assert (said_to(room, EVA), counts(room)) == ([""], None)


def test_a_slip_counts_and_another_term_does_not(school):
    Term.objects.create(topic=Topic.objects.get(), text="Fiction", description="Made up.")
    room = read(school.start(terms=Term.objects.filter(text="Friction")).begin())

    guess(guess(room, EVA, "fricton"), GIL, "fiction").answer(FRAN, "right")

    assert said_to(room, EVA, GIL) == ["right", "wrong"]


def test_a_guess_that_shares_a_commit_with_the_verdict_is_judged(room):
    read(room.begin()).do("raise_hand", FRAN).wait()
    table_id = room.quiz.table_id
    game = snapshots.load(table_id).game
    sent = [(EVA, {"type": "guess", "text": room.term}), (None, {"type": "right"})]

    engine.run(
        table_id,
        [actions.read(game, table_id, room.user(by), actions.with_id(a), 0) for by, a in sent],
    )

    assert Guess.objects.get().verdict == "right"
    assert said_to(room, EVA) == ["right"]


def test_a_phone_that_can_only_guess_does_not_change_the_race_for_hands(room):
    read(room.begin()).answer(HUGO, "wrong")
    frames = Frames(snapshots.load(room.quiz.table_id))

    for seat in (EVA, HUGO):
        frames.parts(Viewer(room.user(seat).pk))
        assert frames.race == room.offer("raise_hand", EVA)["call"]


def test_they_earn_credits_and_feed_practice_and_insights_and_change_no_mark(room):
    read(room.begin())
    term = room.term
    guess(guess(guess(room, EVA, "banana"), GIL, "Banana"), CARLOS, term)
    room.answer(HUGO, "wrong").do("move_on").do("read")
    guess(guess(room, EVA, term), CARLOS, term).answer(FRAN, "right")

    closing.close(quiz=room.quiz, teacher=room.teacher)

    lines = results_of(room.quiz).lines
    assert lines[EVA].mark == lines[GIL].mark
    extra = {NAMES[n]: balance(room.user(n)) - line.credits for n, line in enumerate(lines)}
    assert {name: more for name, more in extra.items() if more} == dict.fromkeys(
        ("Eva", "Carlos"), CREDITS_FOR_A_GUESS
    )
    assert reported() == {"Eva": 1, "Carlos": 1, "Fran": 1, "Gil": 0, "Hugo": 0}
    found = insights_of(room.course)
    [row] = found.terms
    assert (row.silent, row.silent_right, row.taken_for) == (3, 2, "banana")
    assert [each.name for each in found.quiet] == ["Dani"]
    assert audit.run().problems == []


def test_undo_keeps_the_guesses_and_takes_no_more_on_a_term_that_was_shown(room):
    guess(read(room.begin()), EVA, room.term).answer(FRAN, "right")
    assert reported() == {"Eva": 1, "Fran": 1}

    room.do("undo")
    assert (said_to(room, EVA), counts(room), reported()) == ([""], {"students": 1}, {})
    with refused("not_now"):
        guess(room, GIL, room.term)

    room.do("wrong").answer(GIL, "right")
    assert said_to(room, EVA) == ["right"]
    assert reported() == {"Eva": 1, "Fran": 0, "Gil": 1}


def test_undoing_a_whole_turn_shows_the_verdicts_of_the_one_before(room):
    guess(read(room.begin()), EVA, room.term).answer(FRAN, "right")
    depth = room.state.depth
    guess(read(room), EVA, "banana").answer(GIL, "right")

    while room.state.depth > depth:
        room.do("undo")

    assert said_to(room, EVA) == ["right"]


def test_a_skipped_or_voided_term_counts_for_nothing(room):
    guess(read(room.begin()), GIL, room.term).do("skip")
    room.do("add_clue", word="one").do("finish_card").do("read")
    guess(room, EVA, room.term).answer(FRAN, "right")
    assert reported() == {"Eva": 1, "Fran": 1}

    turn = {"askers": room.state.play.turn.askers, "guesser": FRAN, "words_heard": 1}
    by = {"quiz": room.quiz, "teacher": room.teacher}
    corrections.amend_turn(**by, **turn, number=1, void=True, reason="Overheard")
    closing.close(**by)

    assert reported() == {}
    assert (
        balance(room.user(EVA))
        == balance(room.user(GIL))
        == results_of(room.quiz).lines[EVA].credits
    )


@pytest.mark.parametrize("options", [Options(guesses=False), Options(phones=False)])
def test_the_teacher_can_turn_them_off(school, options):
    room = school.start(options=options).begin().turn(FRAN).write()
    assert offered(room, EVA) == []

    with refused("not_now"):
        guess(room.do("finish_card").do("read"), EVA, "anything")


def test_a_rehearsals_students_guess_and_nothing_is_reported(school):
    room = school.start(rehearsal=True)
    while any(action["type"] == "simulate" for action in room.frame()["legal"]):
        room.do("simulate")
    room.do("draw").do("begin").do("spin").wait().do("add_clue", word="one")

    room.do("finish_card").do("read").do("simulate").wait().do("right")

    assert counts(room)["students"] == 18 > counts(room)["right"]
    assert reported() == {}


def test_what_a_student_typed_is_in_no_log_and_goes_with_their_account(room):
    guess(read(room.begin()), EVA, "my secret").answer(FRAN, "right")
    eva = room.user(EVA)
    assert not Move.objects.filter(action__contains="secret").exists()
    assert personal_data.export(eva)["quiz"]["guesses"][0]["text"] == "my secret"

    personal_data.delete_account(eva)

    assert list(Guess.objects.values_list("text", "verdict")) == [("", "wrong")]


def test_while_the_clues_are_written_phones_ask_about_a_term_already_played(room):
    room.begin().write()
    assert offered(room, EVA) == []
    room.do("finish_card").do("read").answer(FRAN, "right")
    played = Term.objects.get(text=room.term)
    room.write()

    assert room.frame(EVA)["view"]["recall"] == {"description": played.description}
    assert "recall" not in room.frame(CARLOS)["view"]
    room.do("recall", EVA, text=played.text.upper()).do("recall", GIL, text="banana")

    assert said_to(room, EVA, GIL, HUGO) == ["recalled", "forgot", "may_recall"]
    assert room.frame(GIL)["view"]["recall"]["term"] == played.text
    with refused("not_now"):
        room.send({"type": "recall", "text": played.text}, GIL)
    assert reported() == {"Eva": 1, "Fran": 1, "Gil": 0}
    assert {outcome.term for outcome in Outcome.objects.all()} == {played}


@pytest.mark.slow
def test_that_question_is_on_what_this_section_played_and_never_on_the_turns_topic(school):
    course = school.course
    monday, tuesday = (course.sections.create(name=day) for day in ("Monday", "Tuesday"))
    nature = list(Term.objects.all())
    other = course.topics.create(name="Space").terms.create(text="Comet", description="Icy.")

    def asked(section, terms):
        course.places.update(section=section)
        school.start(terms=terms, sections=[section]).begin().write()
        return school.frame(EVA)["view"].get("recall")

    assert asked(monday, nature) is None
    school.do("finish_card").do("read").answer(FRAN, "right")
    played = Term.objects.get(text=school.term)

    assert asked(monday, [other]) == {"description": played.description}
    assert asked(monday, nature) is None
    assert asked(tuesday, [other]) is None
