from decimal import Decimal

import pytest

from accounts.courses.models import Place
from accounts.courses.signals import claims_changed
from quiz.marks import privacy
from quiz.marks.gradebook import gradebook_of
from quiz.marks.history import changes_to
from quiz.marks.insights import insights_of
from quiz.marks.models import Policy
from quiz.marks.queries import results_of
from quiz.marks.services.grading import choose_policy
from quiz.marks.tests.classroom import NUMBER
from refusals import Refused

#            Ana   Bea   Carlos Dani Eva  Fran Gil  Hugo
AS_PLAYED = "10.00 10.00 4.33 4.33 10.00 6.33 6.67 -"


def course_marks(room):
    return {row.place.name: row.mark for row in gradebook_of(room.course).rows}


def test_every_point_is_traced_to_its_turn(room, quiz):
    eva = results_of(quiz).line_of(NUMBER["Eva"])

    assert room.marks(quiz) == AS_PLAYED
    assert [(award.turn.term, award.points) for award in eva.awards] == [
        ("router", 4),
        ("trama", 2),
    ]


def test_amending_a_turn_moves_its_points_to_the_other_group_and_is_logged(room, quiz):
    room.amend(quiz, 3, "Ana Bea", "Gil", 7)

    assert room.marks(quiz) == "10.00 10.00 1.00 1.00 10.00 0.00 10.00 -"
    [change] = changes_to(quiz, results_of(quiz))
    assert change.what == (
        "Turn 3: from “Fran at word 4; asked by Ana, Bea” to “Gil at word 7; asked by Ana, Bea”."
    )
    assert (change.teacher, change.reason) == ("teacher", "Misjudged")


def test_a_void_turn_scores_nothing_until_it_is_restored(room, quiz):
    room.amend(quiz, 1, "Ana Bea", "Eva", 2, void=True)
    assert room.marks(quiz) == "6.00 6.00 7.00 7.00 6.00 9.00 4.00 -"

    room.amend(quiz, 1, "Ana Bea", "Eva", 2)
    assert room.marks(quiz) == AS_PLAYED


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda room, quiz: room.amend(quiz, 1, "Ana Bea", "Ana", 2), "asker_guessed"),
        (lambda room, quiz: room.amend(quiz, 1, "Ana Ana", "Eva", 2), "one_asker"),
        (lambda room, quiz: room.amend(quiz, 1, "Ana Dani", "Eva", 2), "askers_of_two_groups"),
        (lambda room, quiz: room.amend(quiz, 1, "Ana Bea", "Eva", 0), "words_heard"),
        (lambda room, quiz: room.amend(quiz, 1, "Ana Bea", "Hugo", 2), "absent"),
        (lambda room, quiz: room.amend(quiz, 9, "Ana Bea", "Eva", 2), "no_such_turn"),
        (lambda room, quiz: room.amend(quiz, 1, "Ana Bea", "Gil", 2, reason=" "), "no_reason"),
        (lambda room, quiz: room.override(quiz, "Gil", Decimal("10.01")), "mark_out_of_range"),
        (lambda room, quiz: room.attend(quiz, absent=[NUMBER["Fran"]], groups={6: 1}), "scored"),
        (lambda room, quiz: room.attend(quiz, present=[99]), "no_such_student"),
    ],
)
def test_an_impossible_correction_changes_nothing(room, quiz, change, code):
    with pytest.raises(Refused) as refusal:
        change(room, quiz)

    assert refusal.value.code == code
    assert room.marks(quiz) == AS_PLAYED
    assert not room.course.acts.exists()


def test_an_override_stands_in_for_the_formula_until_it_is_taken_away(room, quiz):
    room.override(quiz, "Ana", Decimal(0))
    room.override(quiz, "Hugo", Decimal("5.5"))
    assert room.marks(quiz) == "0.00 10.00 4.33 4.33 10.00 6.33 6.67 5.50"

    room.override(quiz, "Ana", None)
    room.override(quiz, "Hugo", None)
    assert room.marks(quiz) == AS_PLAYED


def test_moving_a_student_moves_no_groups_points(room, quiz):
    room.attend(quiz, groups={NUMBER["Fran"]: 0})

    assert room.marks(quiz) == AS_PLAYED.replace("6.33", "9.67")


def test_moving_a_representative_moves_no_turn_to_the_other_group(room, quiz):
    room.attend(quiz, groups={NUMBER["Ana"]: 1})

    assert [group.asked for group in results_of(quiz).groups] == [2, 2]


def test_later_edits_to_the_course_change_no_mark(room, quiz):
    room.close(quiz)
    room.course.places.update(group=1, removed=True)
    room.course.topics.all().delete()

    assert room.marks(quiz) == AS_PLAYED.removesuffix(" -")
    assert course_marks(room)["Gil"] == Decimal("6.67")


def test_closing_pays_once_and_locks_the_marks(room, quiz):
    room.close(quiz)
    room.close(quiz)

    assert [room.credits(name) for name in ("Eva", "Gil", "Hugo")] == [127, 67, 0]
    with pytest.raises(Refused, match="quiz_closed"):
        room.override(quiz, "Gil", Decimal(1))


def test_closing_again_pays_only_what_is_still_owed_and_takes_nothing_back(room, quiz):
    room.close(quiz)
    room.reopen(quiz)
    room.amend(quiz, 1, "Ana Bea", "Gil", 2)
    room.close(quiz)
    assert (room.credits("Eva"), room.credits("Gil")) == (127, 107)
    assert course_marks(room)["Eva"] == Decimal("8.67")

    room.reopen(quiz)
    room.amend(quiz, 1, "Ana Bea", "Eva", 2)
    room.close(quiz)
    assert (room.credits("Eva"), room.credits("Gil")) == (127, 107)


def test_a_place_is_paid_when_somebody_takes_it(room, quiz):
    gils = Place.objects.filter(name="Gil")
    gils.update(user=None)
    room.close(quiz)
    assert room.credits("Gil") == 0

    gils.update(user=room.places["Gil"].user)
    claims_changed.send(None, course=room.course)
    assert room.credits("Gil") == 67


def test_a_rehearsal_touches_no_mark_or_credit(room):
    room.close(room.worked_example(rehearsal=True))

    assert room.credits("Eva") == 0
    assert set(course_marks(room).values()) == {None}
    assert not insights_of(room.course).terms
    assert privacy.export(room.places["Eva"].user) == {"marks": []}


def test_the_gradebook_counts_closed_quizzes_by_the_courses_policy(room, quiz):
    room.close(quiz)
    room.close(room.worked_example(absent=["Gil"], turns=[("Ana Bea", "Fran", 8)]))
    room.worked_example(turns=[])
    Place.objects.create(course=room.course, name="Late", group=0)

    seen = {}
    for policy in Policy:
        choose_policy(course=room.course, teacher=room.teacher, policy=policy)
        seen[policy] = [str(course_marks(room)[name]) for name in ("Ana", "Gil", "Late")]

    assert seen == {
        Policy.MEAN: ["5.50", "6.67", "None"],
        Policy.BEST: ["10.00", "6.67", "None"],
        Policy.ABSENT_IS_ZERO: ["5.50", "3.34", "None"],
    }


def test_insights_rank_terms_and_find_the_quiet(room, quiz):
    quiz.turns.filter(number=4).update(missed_by=[NUMBER["Gil"]])
    room.close(quiz)

    found = insights_of(room.course)

    assert [(term.name, term.percent, term.words_needed) for term in found.terms] == [
        *(("latencia", 100, None), ("trama", 50, 6), ("socket", 25, 4), ("router", 0, 2))
    ]
    assert [(topic.name, topic.percent) for topic in found.topics] == [
        ("Topic 2", 75),
        ("Topic 1", 12),
    ]
    assert [reading.turns for reading in found.readings] == [1, 1, 1, 0, 1]
    assert found.quiet == [("Hugo", 0, room.places["Hugo"].national_id)]
    assert [band.students for band in found.spread] == [0, 0, 0, 0, 2, 0, 2, 0, 0, 3]
