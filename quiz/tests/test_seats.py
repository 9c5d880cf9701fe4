"""Who sits and plays, when the roster or the attendance changes under a quiz."""

import pytest

from accounts.courses.models import Place
from accounts.courses.signals import roster_changed
from classroom.check_in import codes
from quiz import services
from quiz.tests.hall import ANA, BEA, CARLOS, DANI, EVA, FRAN, GIL, HUGO, refused
from tables import audit


@pytest.fixture
def change(room, django_capture_on_commit_callbacks):
    def change(*seats, **fields):
        Place.objects.filter(pk__in=[room.places[seat].pk for seat in seats]).update(**fields)
        with django_capture_on_commit_callbacks(execute=True):
            roster_changed.send(None, course=room.course)

    yield change
    assert audit.run().problems == []


def untick(room, seat):
    return room.send({"type": "tick", "seat": seat, "present": False})


def stored(room, seat):
    return room.quiz.participants.values_list("group", "present").get(number=seat)


def test_a_corrected_group_reaches_a_quiz_that_has_not_begun(room, change):
    room.do("check_in", EVA, code=room.code)

    change(EVA, GIL, group=1)

    assert (stored(room, EVA), stored(room, GIL)) == ((1, True), (1, False))
    assert room.frame(EVA)["view"]["me"]["group"] == 1


def test_a_group_given_for_this_quiz_outlasts_other_changes(room, change):
    room.send({"type": "tick", "seat": EVA, "group": 1})

    change(EVA, name="Eve")

    assert (stored(room, EVA), room.state.group_of(EVA)) == ((1, True), 1)


def test_a_drawn_representative_who_changes_group_is_replaced(room, change):
    room.draw()

    change(ANA, group=1)

    assert set(room.state.play.representatives[0]) in ({BEA, EVA}, {BEA, GIL})
    assert set(room.state.play.representatives[1]) == {CARLOS, DANI}


def test_the_draw_is_taken_back_when_a_group_is_left_with_one(room, change):
    room.draw()

    change(ANA, EVA, GIL, removed=True)

    assert (room.state.play.phase, room.state.play.representatives) == ("gathering", ((), ()))
    assert stored(room, ANA) == (0, False)


def test_a_student_taken_off_the_roster_leaves_the_seat_and_the_card(room, change):
    room.begin().write()

    change(ANA, EVA, removed=True)

    play = room.state.play
    assert set(play.representatives[0]) == set(play.turn.askers) == {BEA, GIL}
    assert room.frame(GIL)["view"]["card"]["term"]["text"] == room.term
    assert stored(room, ANA) == (0, True)
    services.reconcile(quiz=room.quiz, teacher=room.teacher)
    assert room.state.present(0) == [BEA, GIL]


def test_a_seat_that_nobody_could_fill_is_offered_to_a_latecomer(room, change):
    untick(untick(room.begin(), EVA), GIL)
    change(ANA, removed=True)

    room.do("check_in", GIL, code=room.code).do("replace", seat=ANA)

    assert set(room.state.play.representatives[0]) == {BEA, GIL}


def test_a_representative_marked_absent_on_the_marks_page_is_replaced(room):
    room.begin().quiz.participants.filter(number__in=[CARLOS, FRAN]).update(present=False)

    services.reconcile(quiz=room.quiz, teacher=room.teacher)

    assert set(room.state.play.representatives[1]) == {DANI, HUGO}


@pytest.mark.parametrize("since", [{"present": False}, {"group": 1}])
def test_undo_seats_nobody_who_has_left_the_group(room, since):
    room.begin().send({"type": "replace", "seat": ANA, "by": GIL})
    room.send({"type": "tick", "seat": ANA, **since})

    room.do("undo").do("undo")

    assert room.state.play.phase == "chosen"
    assert set(room.state.play.representatives[0]) == {BEA, GIL}
    assert audit.run().problems == []


def test_a_scan_from_before_the_teacher_unticked_checks_nobody_in(room, client):
    def ticket():
        return client.get(room.quiz.get_absolute_url()).context["page"]["ticket"]

    client.force_login(room.students[EVA])
    client.get(f"/q/{room.code}/", follow=True)
    kept = ticket()
    room.do("check_in", EVA, code=kept).now += 1_000
    untick(room, EVA).now += 1_000

    for old in (kept, ticket()):
        with refused("wrong_code"):
            room.do("check_in", EVA, code=old)
    client.get(f"/q/{room.code}/", follow=True)
    assert room.do("check_in", EVA, code=ticket()).state.group_of(EVA) == 0


def test_the_code_spells_nothing():
    shown = "".join(codes.code_at(1, n * codes.SHOWN_FOR) for n in range(200))

    assert set(shown) == set(codes.ALPHABET)
    assert set(shown).isdisjoint("AEIOUY0134")
