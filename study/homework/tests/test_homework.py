import json
from datetime import datetime
from decimal import Decimal

import pytest
from django.utils import timezone
from icalendar import Calendar

from classroom.bank.queries import questions_open_to
from classroom.copies import services as copies
from classroom.gradebook.services import rulings
from classroom.gradebook.typed import read_mark
from study.homework.models import Subscription
from study.practice import services as practice
from tables.models import Pulse


def code(reply):
    return reply.json().get("code")


def test_the_mark_is_the_share_of_the_scored_questions_and_is_paid_once(desk):
    desk.set("choice", "several", "text", "open").does("Ana", choice="Lima", several="2", open="Hi")
    desk.begin("Bea")
    desk.put("Bea", "text", "Nitrato")

    lines = [desk.line(name) for name in ("Ana", "Bea", "Eva")]
    assert [(each["stage"], each["answered"], each["score"]) for each in lines] == [
        ("done", 3, 1.5),
        ("started", 1, 1),
        ("not_started", 0, 0),
    ]
    desk.go_to(days=1).hand_in("Bea")
    desk.go_to(days=1)

    assert [desk.cell(name) for name in ("Ana", "Bea", "Eva")] == [5, 3.33, "absent"]
    assert (desk.credits("Ana"), desk.credits("Bea")) == (100, 66)


def test_another_device_continues_the_same_draw_and_classmates_get_others(desk):
    desk.set(topics=[desk.bank["text"].topic_id], draw=3)

    drawn = {name: desk.begin(name).json()["questions"] for name in desk.users}

    assert desk.begin("Ana").json()["questions"] == drawn["Ana"]
    assert {len(each) for each in drawn.values()} == {3}
    assert len({json.dumps(each) for each in drawn.values()}) > 1
    assert not {"open", "opinion"} & {q["kind"] for each in drawn.values() for q in each}


def test_an_answer_from_a_device_that_was_offline_does_not_undo_a_later_one(desk):
    desk.set("text").begin("Ana")
    on_the_train = desk.moment.isoformat()
    desk.go_to(hours=1).put("Ana", "text", "nitrato")

    desk.put("Ana", "text", "sulfato", given_at=on_the_train)

    assert desk.sheet("Ana")["questions"][0]["reply"] == {"text": "nitrato"}


@pytest.mark.parametrize(
    ("showing", "on_handing_in", "once_closed"),
    [
        ("closed", (False, None), (True, 10)),
        ("score_first", (False, 10), (True, 10)),
        ("handed_in", (True, 10), (True, 10)),
        ("never", (False, None), (False, 10)),
    ],
)
def test_keys_and_scores_leave_the_server_only_when_chosen(
    desk, showing, on_handing_in, once_closed
):
    def seen():
        sheet = desk.sheet("Ana")
        return "1535" in json.dumps(sheet), sheet["mark"]

    desk.course.topics.update(is_open=True)
    desk.set("choice", showing=showing).begin("Ana")
    desk.put("Ana", "choice", "Lima")
    assert seen() == (False, None)
    desk.hand_in("Ana")
    assert seen() == on_handing_in
    assert desk.bank["choice"] not in questions_open_to(desk.users["Ana"], desk.course)

    desk.go_to(days=1)
    assert seen() == once_closed
    in_practice = desk.bank["choice"] in questions_open_to(desk.users["Ana"], desk.course)
    assert in_practice == once_closed[0]
    assert (
        desk.call("get", f"{desk.at}attempts/{desk.attempt('Ana').pk}/", "Bea").status_code == 404
    )


def test_keys_wait_for_the_other_section_and_for_whoever_has_a_later_date(desk):
    a, b = (desk.course.sections.create(name=name) for name in "AB")
    desk.course.places.update(section=a)
    desk.set("choice", title="One", sections=["B"], due=desk.after(days=2))
    desk.set("choice", title="One", sections=["A"]).does("Ana", choice="Lima")
    desk.call("put", f"{desk.at}extensions/{desk.places['Bea'].pk}/", until=desk.after(days=3))

    had_key = ["key" in desk.go_to(days=1).sheet("Ana")["questions"][0] for _day in range(3)]

    assert had_key == [False, False, True]
    assert desk.homework.activity.column.activities.filter(sections=b).exists()


def test_the_best_attempt_counts_and_late_work_loses_its_share(desk):
    desk.set("choice", "text", attempts=2, closes=desk.after(days=2), late_penalty=30)
    desk.does("Ana", choice="Lima").does("Ana", choice="Quito")
    desk.does("Bea", choice="Lima").begin("Eva")
    desk.put("Eva", "choice", "Lima")
    assert code(desk.begin("Ana")) == "no_attempts"

    desk.go_to(hours=25).does("Bea", choice="Lima", text="nitrato")
    desk.put("Eva", "choice", "Lima")
    desk.go_to(days=1)

    assert [desk.cell(name) for name in ("Ana", "Bea", "Eva")] == [5, 7, 5]


def test_a_time_limit_takes_extra_time_and_not_the_servers_absence(desk):
    desk.course.places.filter(name="Bea").update(extra_time=Decimal("1.5"))
    desk.set("text", minutes=10)
    for name in ("Ana", "Bea"):
        desk.begin(name)
    Pulse.objects.create(at=0, away_ms=120_000)

    assert desk.go_to(minutes=11).put("Ana", "text", "nitrato").status_code == 200
    assert code(desk.go_to(minutes=1).put("Ana", "text", "other")) == "time_up"
    assert desk.put("Bea", "text", "nitrato").status_code == 200
    Pulse.objects.update(away_ms=10**8)
    assert (desk.line("Ana")["stage"], desk.line("Ana")["score"]) == ("done", 1)


@pytest.mark.parametrize(
    ("due", "last_moment", "too_late"),
    [
        ("2031-01-10T23:59", "2031-01-10T22:58:59Z", "2031-01-10T22:59:00Z"),
        ("2031-01-11T00:00", "2031-01-10T22:59:59Z", "2031-01-10T23:00:00Z"),
        # Madrid's summer time begins on 30 March 2031, and ends on 26 October.
        ("2031-03-30T23:59", "2031-03-30T21:58:59Z", "2031-03-30T21:59:00Z"),
        ("2031-10-26T23:59", "2031-10-26T22:58:59Z", "2031-10-26T22:59:00Z"),
    ],
)
def test_it_closes_by_the_sites_time_across_midnight_and_summer_time(
    desk, due, last_moment, too_late
):
    desk.go_to("2031-01-01T00:00Z").set("text", due=due).begin("Ana")

    assert desk.go_to(last_moment).put("Ana", "text", "nitrato").status_code == 200
    refusal = desk.go_to(too_late).put("Ana", "text", "other")

    assert (refusal.status_code, "closed on" in refusal.json()["detail"]) == (409, True)
    assert desk.cell("Ana") == 10


def test_an_hour_lasts_an_hour_when_the_clocks_change_and_a_copy_keeps_the_time_of_day(desk):
    desk.go_to("2031-03-30T01:30+01:00").set("text", minutes=60, due="2031-03-30T23:59").begin(
        "Ana"
    )

    assert desk.go_to("2031-03-30T03:29+02:00").put("Ana", "text", "nitrato").status_code == 200
    assert code(desk.go_to("2031-03-30T03:30+02:00").put("Ana", "text", "other")) == "time_up"
    copy = copies.copy(course=desk.course, teacher=desk.teacher, name="Next", weeks=40)
    assert timezone.localtime(copy.homework.get().due).isoformat() == "2032-01-04T23:59:00+01:00"


def test_a_later_date_lets_an_attempt_go_on_and_holds_up_nobody_elses_mark(desk):
    desk.set("choice", "text").does("Ana", choice="Lima").begin("Bea")
    desk.put("Bea", "choice", "Lima")
    desk.go_to(days=1)
    desk.course.places.create(name="Newcomer")

    for name in ("Bea", "Eva"):
        desk.call("put", f"{desk.at}extensions/{desk.places[name].pk}/", until=desk.after(days=1))
    assert [desk.cell(name) for name in ("Ana", "Bea", "Eva")] == [5, "nothing", "nothing"]
    desk.does("Bea", text="nitrato")
    assert (desk.cell("Bea"), desk.credits("Bea")) == (10, 200)

    assert desk.go_to(days=1).cell("Eva") == "absent"
    assert not desk.homework.activity.marks.filter(place__name="Newcomer").exists()


def test_closing_early_and_moving_the_date_reopens_it(desk):
    desk.set("choice").does("Ana", choice="Lima")
    desk.client().post(f"{desk.homework.get_absolute_url()}dates/", {"close_now": ""})
    assert (desk.cell("Ana"), code(desk.begin("Bea"))) == (10, "homework_closed")

    desk.call("put", f"{desk.at}dates/", due=desk.after(days=5))

    assert desk.go_to(days=2).does("Bea", choice="Lima").cell("Bea") == "nothing"
    assert (desk.go_to(days=3).cell("Bea"), desk.credits("Ana")) == (10, 200)


def test_a_close_answer_and_a_voided_question_carry_through(desk):
    desk.set("text", "choice").does("Ana", text="nitrtao", choice="Quito").go_to(days=1)
    questions = f"{desk.at}questions/"
    assert desk.cell("Ana") == 0

    desk.call("post", f"{questions}{desk.bank['text'].pk}/settle/", text="nitrtao", right=True)
    assert desk.cell("Ana") == 5
    desk.call("put", f"{questions}{desk.bank['choice'].pk}/void/", void=True)
    assert (desk.cell("Ana"), desk.credits("Ana")) == (10, 200)


def test_a_goal_opens_its_topic_and_counts_different_terms_from_then_on(desk):
    topic = desk.course.topics.create(name="Space")
    for text in ("Comet", "Planet", "Galaxy", "Nebula"):
        topic.terms.create(text=text, description="Far away.")
    desk.set(topics=[topic.pk], goal=4).go_to(seconds=1)

    who = {"user": desk.users["Ana"], "course": desk.course}
    for typed in (None, None, "wrong", None):
        question = practice.ask(**who, from_clues=False)
        practice.answer(**who, question_id=question.pk, typed=typed or question.term.text)

    assert (desk.line("Ana")["stage"], desk.line("Ana")["answered"]) == ("started", 3)
    assert [desk.go_to(days=1).cell(name) for name in ("Ana", "Bea")] == [7.5, "absent"]


def test_a_make_up_is_for_those_who_missed_it_and_takes_the_absences_place(desk):
    desk.open("choice").send({"type": "tick", "seat": 0}).do("ask").answers(Ana="Lima").do("end")
    column = desk.poll.activity.column
    excused = {"given": read_mark("excused"), "reason": "Ill"}
    rulings.rule(column=column, teacher=desk.teacher, place=desk.places["Eva"], **excused)

    desk.set("choice", "text", makes_up=column.pk).does("Bea", choice="Lima").does("Eva")

    assert desk.begin("Ana").status_code == 404
    assert [desk.go_to(days=1).cell(name) for name in ("Ana", "Bea", "Dani")] == [10, 5, "absent"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"due": "2001-01-01T00:00Z"}, "already passed"),
        ({"due": "3027-01-31T23:59Z"}, "year"),
        ({"closes": "2020-01-01T00:00Z"}, "before it closes"),
        ({"questions": []}, "Choose some questions"),
        ({"questions": [999_999]}, "no question 999999"),
        ({"questions": [], "draw": 2}, "topic"),
    ],
)
def test_bad_homework_is_refused_with_its_cause(desk, change, cause):
    reply = desk.call(
        "post", **{"questions": [desk.bank["text"].pk], "due": desk.after(days=1)} | change
    )

    assert (reply.status_code, cause in reply.json()["detail"]) == (400, True), reply.json()
    assert not desk.course.columns.exists()


def test_nobody_begins_a_draft_or_before_it_opens(desk):
    assert desk.set("text", draft=True).begin("Ana").status_code == 404
    assert code(desk.set("text", opens=desk.after(hours=1)).begin("Ana")) == "not_open"
    assert desk.go_to(hours=1).begin("Ana").status_code == 200
    assert desk.call("post", name="Ana", due=desk.after(days=1)).status_code == 403


def test_the_calendar_has_each_students_own_dates_at_an_address_that_can_be_changed(desk, client):
    desk.set("text", draft=True).set("text", title="A, b;\\c", due="2031-03-30T23:59")
    desk.call("put", f"{desk.at}extensions/{desk.places['Ana'].pk}/", until="2031-04-02T09:00")
    desk.client("Ana").post("/deadlines/")
    address = f"/calendar/{Subscription.objects.get().key}.ics"

    [event] = Calendar.from_ical(client.get(address).content).walk("VEVENT")

    assert event["summary"] == "A, b;\\c is due (Science)"
    assert event.decoded("dtstart") == datetime.fromisoformat("2031-04-02T07:00Z")
    desk.client("Ana").post("/deadlines/")
    assert client.get(address).status_code == 404


def test_one_mail_goes_to_whoever_asked_for_it_and_has_not_finished(desk, settings, mailoutbox):
    settings.SENDS_MAIL = True
    for name, place in desk.places.items():
        desk.course.places.filter(pk=place.pk).update(email=f"{name}@example.org")
    for name in ("Ana", "Bea"):
        desk.client(name).post("/deadlines/", {"by_email": "yes"})
    desk.set("choice", due=desk.after(days=3)).does("Bea", choice="Lima")

    desk.go_to(hours=47)
    assert not mailoutbox
    desk.go_to(hours=1).call("put", f"{desk.at}dates/", due=desk.after(hours=30))
    desk.go_to(hours=7)

    assert [mail.to for mail in mailoutbox] == [["Ana@example.org"]]
    assert desk.homework.get_absolute_url() in mailoutbox[0].body
