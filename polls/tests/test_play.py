import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.courses.models import Place
from accounts.courses.services import courses
from accounts.courses.services.changes import announce_roster
from classroom.bank.tests.examples import EIGHT
from polls.models import Vote
from polls.services import planning
from polls.tests.room import NAMES, refused
from tables import actions, audit, engine
from tables.dealer import dealing
from tables.game import games


def be_away(room, ms):
    room.now += ms
    with dealing(room.poll.table_id) as dealer:
        dealer.give_back(ms)


@pytest.mark.slow
def test_a_program_that_takes_the_first_legal_action_plays_a_poll_to_its_end(room):
    teacher, ana = room.client(), room.client("Ana")
    body = {"title": "Week 1", "questions": [question.pk for question in room.bank.values()]}
    polls = f"/api/v1/courses/{room.course.pk}/polls/"
    made = teacher.post(polls, body, content_type="application/json")
    assert made.status_code == 201
    table = f"/api/v1/tables/{made.json()['table']}/"

    for step in range(40):
        for client in (teacher, ana):
            if (seen := client.get(table).json())["status"] != "finished" and seen["legal"]:
                action = {**seen["legal"][0], "id": str(step)}
                assert (
                    client.post(f"{table}actions/", action, "application/json").status_code == 200
                )

    assert teacher.get(table).json()["status"] == "finished"
    students = teacher.get(f"{polls}{made.json()['id']}/results/").json()["students"]
    answered = {each["place"]: each["answered"] for each in students}
    assert answered == {place.pk: 8 * (name == "Ana") for name, place in room.places.items()}
    assert audit.run().problems == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_legal_is_taken_and_replays(room, seed):
    chance = random.Random(seed)
    room.start(*EIGHT, seconds=20, podium=True, race=True)

    for _ in range(120):
        room.now += chance.choice((10, 900))
        name = chance.choice((None, None, *NAMES[:3]))
        if legal := room.frame(name, chance.choice(("", "projector")))["legal"]:
            room.send(chance.choice(legal), name)

    assert audit.run().problems == []


def test_an_answer_can_be_changed_until_the_question_closes(room):
    room.start("choice").do("ask").answer("Ana", "Quito").answer("Ana", "Lima")

    assert room.view("Ana")["saved"] == room.reply("Lima")
    assert (room.projector["answered"], room.projector["spreads"]) == (1, [])
    room.do("show_spread")
    with refused("question_closed"):
        room.answer("Ana", "Quito")
    assert room.bars() == {"Lima": 1}


def test_an_answer_that_comes_late_does_not_land_in_the_next_question(room):
    room.start("choice", "opinion").do("ask")
    late = room.offer("answer", "Ana")
    room.do("ask")

    with refused("turn_passed"):
        room.send(late, "Ana")


def test_a_key_pressed_in_two_tabs_counts_once(room):
    ask = room.start("choice", "opinion").offer("ask")
    room.send(ask)

    with refused("turn_passed"):
        room.send(ask)


@pytest.mark.parametrize(
    "sent", [{}, {"picks": [3]}, {"picks": [0, 1]}, {"picks": [-5]}, {"text": "Lima"}]
)
def test_an_answer_that_does_not_fit_changes_nothing(room, sent):
    room.start("choice").do("ask")

    with refused("bad_answer"):
        room.send({"type": "answer", **sent}, "Ana")
    assert room.projector["answered"] == 0


def test_only_those_who_have_checked_in_see_the_question_or_answer_it(room):
    room.open("choice").do("ask")

    assert "question" not in room.view("Ana")
    with refused("absent"):
        room.answer("Ana", "Lima")
    with refused("wrong_code"):
        room.do("check_in", "Ana", code="XXXXXX")
    room.do("check_in", "Ana", code=room.code).answer("Ana", "Lima")
    with refused("not_yours"):
        room.send({"type": "reveal"}, "Ana")


def test_both_votes_are_shown_and_the_second_counts(room):
    room.start("choice").do("ask").answers(Ana="Quito", Bea="Quito", Carlos="Lima")
    room.do("ask_again")
    assert "saved" not in room.view("Ana")
    room.answers(Ana="Lima", Bea="Lima").do("reveal")

    assert (room.bars(0), room.bars(1)) == ({"Quito": 2, "Lima": 1}, {"Lima": 2})
    # Carlos did not answer again, and keeps his first.
    assert [line.score for line in room.results.lines] == [1, 1, 1, 0, 0, 0]
    assert not room.offer("ask_again")


def test_the_clock_closes_the_question_and_stands_during_a_pause(room):
    room.start("choice", seconds=20).do("ask")
    room.now += 5_000
    room.do("pause")
    with refused("paused"):
        room.answer("Ana", "Lima")
    room.now += 3_600_000
    room.do("resume").do("more_time")

    assert room.projector["scene"]["until"] == room.now + 45_000
    assert room.wait().projector["scene"]["phase"] == "closed"
    assert room.do("undo").projector["scene"]["until"] == room.now + 15_000


def test_the_servers_absence_stops_the_clock_and_loses_no_answer(room):
    room.start("choice", seconds=20).do("ask")
    room.now += 5_000

    be_away(room, 90_000)
    room.answer("Ana", "Lima")

    scene = room.projector["scene"]
    assert (scene["interrupted"], scene["left"], room.projector["answered"]) == (True, 15_000, 1)


def test_undo_goes_back_through_the_end_the_next_question_and_the_key(room):
    room.start("choice", "number", podium=True).do("ask").answer("Ana", "Lima").do("reveal")
    room.do("ask").answer("Bea", "3").do("end")
    assert room.stored_marks()["Ana"] == 5

    room.do("undo")
    assert (room.stored_marks(), room.view("Bea")["saved"]) == ({}, {"text": "3"})
    room.do("undo")
    assert (room.bars(), room.view("Ana")["points"]) == ({"Lima": 1}, 1000)
    assert Vote.objects.count() == 1
    room.do("undo")
    assert "key" not in room.view("Ana")
    assert (room.state.points, room.state.revealed) == ({}, ())
    room.answer("Bea", "Lima").do("end")
    assert room.stored_marks()["Bea"] == 10
    assert audit.run().problems == []


def test_the_podium_and_the_race_reward_speed_and_the_mark_does_not(room):
    room.start("choice", podium=True, race=True, marking="right_answers").do("ask")
    for name, choice in (("Bea", "Lima"), ("Ana", "Lima"), ("Dani", "Quito")):
        room.now += 3_000
        room.answer(name, choice)
    room.answer("Bea", "Lima")  # a second tap
    assert room.projector["leaders"] == []

    room.do("reveal").do("show_standings")

    shown = room.projector
    assert [(shown["names"][str(s)], n) for s, n in shown["leaders"]] == [
        ("Bea", 950),
        ("Ana", 900),
    ]
    assert shown["race"] == [300, 317]
    assert (room.view("Ana")["place"], "place" in room.view("Dani")) == (2, False)
    marks = room.do("end").stored_marks()
    assert marks["Ana"] == marks["Bea"] == 10


def test_a_crowds_answers_cost_a_fixed_number_of_queries_and_change_no_other_phone(room):
    room.start("choice", "choice").do("ask")

    def queries_for(names):
        sent = ((room.user(name), {"id": name, "type": "answer", "picks": [0]}) for name in names)
        jobs = [actions.read(games["poll"], room.poll.table_id, *each, room.now) for each in sent]
        with CaptureQueriesContext(connection) as made:
            assert engine.run(room.poll.table_id, jobs)[1] == [None] * len(names)
        return len(made)

    before = room.view("Fran")
    assert queries_for(NAMES[:1]) == queries_for(NAMES[1:5])
    assert (Vote.objects.count(), room.view("Fran")) == (5, before)


def test_a_question_made_up_on_the_spot_goes_to_the_class_that_is_checked_in(room):
    room.start()
    teacher = room.client()

    assert teacher.post(f"/courses/{room.course.pk}/polls/ask/").url == f"{room.page}#ask"
    body = {"content": {"kind": "number", "text": "2 + 2?", "number": "4"}, "ask": True}
    assert teacher.post(f"{room.api}questions/", body, "application/json").status_code == 201
    assert room.view("Ana")["question"]["text"] == "2 + 2?"

    room.do("pause")
    assert teacher.post(f"{room.api}questions/", body, "application/json").status_code == 409
    assert room.poll.questions.count() == room.state.questions == 1


def test_a_newcomer_to_the_roster_gets_a_seat_and_an_archived_course_only_stops(
    room, make_user, django_capture_on_commit_callbacks
):
    room.start("choice").do("ask")
    room.users["Gil"] = make_user("gil")
    with django_capture_on_commit_callbacks(execute=True):
        Place.objects.create(course=room.course, name="Gil", user=room.users["Gil"])
        announce_roster(room.course)
    room.do("check_in", "Gil", code=room.code).answer("Gil", "Lima")

    with django_capture_on_commit_callbacks(execute=True):
        courses.change(course=room.course, teacher=room.teacher, archived=True)

    assert {action["type"] for action in room.frame()["legal"]} == {"pause", "end"}
    with refused("course_archived"):
        room.answer("Ana", "Lima")


@pytest.mark.slow
def test_a_rehearsals_students_answer_every_kind_and_earn_nothing(room):
    plan = room.plan(*EIGHT, anonymous=["opinion"], podium=True)
    room.poll = planning.rehearse(course=room.course, teacher=room.teacher, plan=plan)

    for step in ["ask", "reveal"] * 8 + ["end"]:
        while room.offer("simulate"):
            room.do("simulate")
        room.do(step)

    assert [question.answered for question in room.results.questions] == [20] * 8
    assert not room.course.activities.exists()
    assert room.client("Ana").get(f"/api/v1/tables/{room.poll.table_id}/").status_code == 404
    assert audit.run().problems == []
