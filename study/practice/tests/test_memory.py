"""What was missed anywhere comes back, and each topic's mastery follows."""

import pytest

from classroom.bank.content import Reply
from classroom.bank.tests.examples import replying
from classroom.learning.reporting import Score, report
from polls.tests.room import RIGHT
from study.homework.tests.desk import Desk
from study.practice import drills, queries, week
from study.practice.models import Drill, QuestionMemory


@pytest.fixture
def desk(make_user, monkeypatch):
    desk = Desk(make_user).stop_the_clock(monkeypatch).go_to("2031-01-06T10:00Z")
    desk.course.topics.update(is_open=True)
    desk.ana = {"user": desk.users["Ana"], "course": desk.course}
    return desk


def miss(desk, occasion="1", **what):
    desk.go_to(seconds=1)
    report("poll", occasion, [Score(desk.places["Ana"].pk, 0, **what)])


def answer_rightly(desk):
    drill = drills.ask_anything(**desk.ana)
    reply = replying(drill.content, drill.seed, *RIGHT[drill.content.kind])
    desk.go_to(seconds=1)
    return drills.answer(**desk.ana, drill_id=drill.pk, reply=reply)


def mastery(desk):
    return queries.mastery_of(**desk.ana)[0][1].percent


def test_misses_come_first_in_their_order_and_one_that_is_undone_does_not(desk):
    term = desk.course.topics.get().terms.create(text="Comet", description="Icy.")
    miss(desk, "undone", question=desk.bank["text"].pk)
    miss(desk, "1", question=desk.bank["number"].pk)
    miss(desk, "2", term=term.pk)
    report("poll", "undone", [])

    assert queries.progress(**desk.ana).all_due == 2
    assert answer_rightly(desk).question == desk.bank["number"]
    assert drills.ask_anything(**desk.ana).term == term
    assert queries.progress(**desk.ana).all_due == 1


def test_a_miss_waits_for_its_topic_and_brings_back_what_was_known(desk):
    known = answer_rightly(desk).question
    assert mastery(desk) == 17
    miss(desk, question=known.pk)
    assert (mastery(desk), queries.progress(**desk.ana).questions_due) == (0, 1)

    desk.course.topics.update(is_open=False)

    assert (queries.progress(**desk.ana).all_due, queries.latest_drill(**desk.ana)) == (0, None)


def test_what_was_missed_in_class_is_scheduled_as_less_well_known(desk):
    miss(desk, question=desk.bank["number"].pk)
    missed, fresh = answer_rightly(desk).question, answer_rightly(desk).question

    stability = {m.question: m.card["stability"] for m in QuestionMemory.objects.all()}

    assert stability[missed] < stability[fresh]


def test_a_drill_keeps_its_key_until_it_is_settled_and_a_close_answer_has_a_second_try(desk):
    miss(desk, question=desk.bank["text"].pk)
    drill = drills.ask_anything(**desk.ana)

    def say(text):
        return drills.sheet_of(drills.answer(**desk.ana, drill_id=drill.pk, reply=Reply(text)))

    first, second, again = say("big nitrato"), say("Nitrato"), say("nonsense")

    assert (first["close"], first["key"]) == (True, None)
    assert (second["score"], second["key"]["text"], second["credits"]) == (1, "nitrato", 5)
    assert again == second


def test_a_released_program_is_still_asked_only_terms(desk):
    desk.course.topics.get().terms.create(text="Comet", description="Icy.")
    miss(desk, question=desk.bank["text"].pk)
    at = f"/api/v1/courses/{desk.course.pk}/practice/"

    assert desk.client("Ana").post(f"{at}next/").json()["drill"]["question"]["kind"] == "text"
    assert desk.client("Ana").post(f"{at}questions/", {}, "application/json").json()["description"]
    assert not Drill.objects.exists()


@pytest.mark.slow
def test_three_days_of_practice_meet_the_weeks_goal_once(desk):
    paid = []
    for _day in range(4):
        for _answer in range(week.ANSWERS_IN_A_DAY):
            answer_rightly(desk)
        goals = desk.users["Ana"].wallet.legs.filter(transfer__reason="goal")
        paid.append(sum(leg.amount for leg in goals))
        desk.go_to(days=1)

    assert paid == [0, 0, week.CREDITS, week.CREDITS]
    assert week.together(desk.course).right == 20
    assert week.week_of(desk.go_to(days=3).users["Ana"]).days == 0
