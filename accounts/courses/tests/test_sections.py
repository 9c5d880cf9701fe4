"""Sections by hand, extra time, and the people who have only part of a course."""

import json
import re
from decimal import Decimal

import pytest
from django.test import Client
from django.utils.html import strip_tags

from accounts import personal_data
from accounts.courses import queries
from accounts.courses.models import Claim, Post, Slip
from accounts.courses.reach import EVERYTHING, NOTHING, reach_of
from accounts.courses.services import courses, posts, sections, slips
from accounts.courses.signals import section_removing
from accounts.courses.tests.classroom import ANA, BRUNO, CARLA, WEI, claim, join, place, url
from accounts.courses.tests.test_api import caller
from accounts.moderation import administering
from accounts.moderation.models import Act
from refusals import Refused


@pytest.fixture
def monday(course, teacher):
    """It has Ana and Bruno. Carla is Tuesday's, and Wei is in no section."""
    for name, ids in (("Tuesday", [CARLA]), ("Monday", [ANA, BRUNO])):
        section = sections.add(course=course, teacher=teacher, name=name)
        own = [place(course, each) for each in ids]
        sections.move(course=course, teacher=teacher, places=own, section=section)
    return section


@pytest.fixture
def luis(course, teacher, monday, make_user):
    """Monday's teacher."""
    make_user("luis", role="teacher")
    return appoint(course, "luis", "teacher", monday).user


def appoint(course, username, role, *own):
    teacher = course.teachers.earliest("pk")
    return posts.appoint(course=course, teacher=teacher, username=username, role=role, sections=own)


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def names_on(page):
    return [name for name in ("Abad", "Bravo", "Cano", "Wang") if name in page.text]


def test_a_course_without_sections_shows_one_way_to_them_and_no_more(desk, course):
    pages = [url(name, course) for name in ("course", "roster", "claims", "settings", "award")]
    pages += [url("place", course, place(course, ANA)), url("appoint", course)]

    text = " ".join(strip_tags(desk.get(page).text) for page in pages).lower()

    assert re.findall(r"\w+ \w+ sections?", text) == ["split into sections"]


def test_sections_are_added_renamed_filled_and_removed(desk, course):
    for name in ("Lab 10", " Lab  2", "lab 2", ""):
        desk.post(url("sections", course), {"name": name})
    two, ten = queries.sections_of(course)
    assert (two.name, ten.name) == ("Lab 2", "Lab 10")

    ticked = [place(course, each).pk for each in (ANA, WEI)]
    desk.post(url("move_to_section", course), {"places": ticked, "section": two.pk})
    desk.post(url("rename_section", course, two), {"name": "Monday"})
    assert names_on(desk.get(url("roster", course), {"section": two.pk})) == ["Abad", "Wang"]
    assert names_on(desk.get(url("roster", course), {"section": "none"})) == ["Bravo", "Cano"]
    assert place(course, WEI).section.name == "Monday"

    desk.post(url("remove_section", course, two))
    assert queries.roster(course).filter(section=None).count() == 4
    logged = Act.objects.filter(action__startswith="section.").order_by("pk")
    assert [act.action[8:] for act in logged] == ["add", "add", "move", "rename", "remove"]


def test_another_app_can_keep_a_section_from_removal(teacher, monday):
    def refuse(**_signal):
        raise Refused("in_use", "No.")

    section_removing.connect(refuse)
    with pytest.raises(Refused, match="in_use"):
        sections.remove(section=monday, teacher=teacher)
    section_removing.disconnect(refuse)

    assert monday.places.count() == 2


def test_nobody_is_moved_to_a_section_that_has_just_gone(course, teacher, monday):
    sections.remove(section=monday, teacher=teacher)

    with pytest.raises(Refused, match="no_such_section"):
        sections.move(course=course, teacher=teacher, places=[place(course, WEI)], section=monday)


def test_slips_and_credits_by_section(desk, course, monday):
    join(course, ANA)
    join(course, CARLA)

    desk.post(url("slips", course))
    desk.post(url("award", course), {"amount": 5, "key": "k", "section": monday.pk})

    assert names_on(desk.get(url("slips", course), {"section": monday.pk})) == ["Bravo"]
    assert Act.objects.get(action="course.award").data == {
        "places": {str(place(course, ANA).pk): 5}
    }


def test_sections_and_posts_through_the_api(course, teacher, make_user):
    marta, at = caller(teacher), f"/api/v1/courses/{course.pk}"
    ana, pablo = place(course, ANA), caller(make_user("pablo"))
    made = marta.post(f"{at}/sections/new/", {"name": "A"}).json()
    marta.post(f"{at}/sections/new/", {"name": "B"})
    assert marta.patch(f"{at}/sections/{made['id']}/", {"name": "b"}).status_code == 409

    assert marta.post(f"{at}/places/move/", {"places": [ana.pk], "section": "a"}).json() == {
        "moved": 1
    }
    assert [each["id"] for each in marta.get(f"{at}/places/?section=A").json()["results"]] == [
        ana.pk
    ]
    assert marta.patch(f"{at}/places/{ana.pk}/", {"section": "Z"}).status_code == 400
    assert marta.patch(f"{at}/places/{ana.pk}/", {"section": None}).json()["section"] is None

    post = marta.post(f"{at}/posts/", {"username": "pablo", "role": "assistant"}).json()
    assert (post["whole_course"], len(pablo.get(f"{at}/sections/").json())) == (True, 2)
    marta.put(f"{at}/posts/{post['id']}/", {"role": "assistant", "sections": ["A"]})
    assert pablo.get(f"{at}/sections/").json() == [made]
    assert marta.delete(f"{at}/sections/{made['id']}/").status_code == 204
    assert pablo.get(f"{at}/sections/").json() == []
    assert marta.delete(f"{at}/posts/{post['id']}/").status_code == 204
    assert (pablo.get(f"{at}/").status_code, marta.get(f"{at}/posts/").json()) == (404, [])


def test_extra_time_is_for_the_students_teachers_alone(desk, course, teacher, monday):
    phone, ana = join(course, ANA), place(course, ANA)
    at, sent = f"/api/v1/courses/{course.pk}", {"name": ana.name, "national_id": ANA}

    desk.post(url("place", course, ana), {**sent, "extra_time": "1.37", "section": monday.pk})
    desk.post(url("place", course, ana), sent)

    ana.refresh_from_db()
    assert (ana.extra_time, ana.section) == (Decimal("1.37"), monday)
    assert caller(teacher).get(f"{at}/places/{ana.pk}/").json()["extra_time"] == 1.37
    for refused in (0.5, 4.01, 1.333, "NaN", None):
        reply = caller(teacher).patch(f"{at}/places/{ana.pk}/", {"extra_time": refused})
        assert reply.status_code == 400
    unseen = [phone.get(f"{at}/").text, desk.get(url("roster", course)).text]
    assert "1.37" not in json.dumps([unseen, [act.data for act in Act.objects.all()]])
    [exported] = personal_data.export(ana.user)["courses"]["places"]
    assert (exported["extra_time"], exported["section__name"]) == (Decimal("1.37"), "Monday")


def test_a_sections_teacher_has_its_students_and_no_others(course, luis, monday):
    desk, api, at = browser_of(luis), caller(luis), f"/api/v1/courses/{course.pk}"
    ana, carla = place(course, ANA), place(course, CARLA)
    tuesday = carla.section

    assert names_on(desk.get(url("roster", course), {"section": tuesday.pk})) == ["Abad", "Bravo"]
    assert names_on(desk.post(url("roster", course), {"search": CARLA})) == []
    assert names_on(desk.post(url("slips", course), follow=True)) == ["Abad", "Bravo"]
    assert names_on(api.get(f"{at}/places/")) == ["Abad", "Bravo"]

    desk.post(url("move_to_section", course), {"places": [carla.pk], "section": monday.pk})
    for beyond in (tuesday.pk, ""):
        desk.post(url("move_to_section", course), {"places": [ana.pk], "section": beyond})
    assert api.patch(f"{at}/places/{ana.pk}/", {"section": None}).status_code == 403
    assert api.patch(f"{at}/places/{ana.pk}/", {"section": "Tuesday"}).status_code == 400
    assert api.post(f"{at}/places/", {"name": "Dora Díez"}).status_code == 403
    assert (place(course, ANA).section, place(course, CARLA).section) == (monday, tuesday)

    twin = api.patch(f"{at}/places/{ana.pk}/", {"national_id": CARLA})
    assert (twin.status_code, names_on(twin)) == (409, [])


def test_a_sections_teacher_settles_only_its_claims_and_slips(course, teacher, luis):
    desk = browser_of(luis)
    for each in (ANA, CARLA):
        claim(course, each)
    other = Claim.objects.get(place__national_id=CARLA)
    slips.issue_for_free_places(course=course, teacher=teacher)

    assert names_on(desk.get(url("claims", course))) == ["Abad"]
    desk.post(url("settle", course), {"approve": other.pk})
    desk.post(url("settle", course), {"turn_down": other.pk})
    desk.post(url("approve_all", course))
    desk.post(url("slips", course), {"cancel": ""})

    assert place(course, ANA).user
    assert list(queries.waiting_claims(course)) == [other]
    assert {slip.place.national_id for slip in Slip.objects.all()} == {CARLA, WEI}


def test_a_sections_teacher_resets_a_password_until_they_leave(course, teacher, luis):
    join(course, ANA)
    ana = place(course, ANA)

    assert slips.redeem(
        slip=slips.issue(place=ana, teacher=luis), user=None, password="a newer one!"
    )
    slips.issue(place=ana, teacher=luis)
    posts.dismiss(post=luis.posts.get(), teacher=teacher)

    assert not Slip.objects.exists()
    assert reach_of(luis, course) == NOTHING


def test_no_teacher_can_take_the_account_of_a_student_who_assists_elsewhere(
    course, teacher, make_user
):
    join(course, ANA)
    ana = place(course, ANA).user
    other = courses.create(teacher=make_user("pilar", role="teacher"), name="Optics")
    assert queries.may_reset_password(teacher, ana)

    appoint(other, ana.username, "assistant")

    assert not queries.may_reset_password(teacher, ana)


def test_each_is_offered_only_the_tabs_that_open(course, luis, make_user):
    assistant = appoint(course, make_user("pablo").username, "assistant").user

    for user, has_roster in ((luis, True), (assistant, False)):
        desk = browser_of(user)
        page = desk.get(url("course", course)).text
        main = page[page.index("<main") : page.index("</main>")]
        links = set(re.findall(rf'href="(/courses/{course.pk}/[^"]*)"', main))
        assert (url("roster", course) in links) == has_roster
        assert url("settings", course) not in links
        assert {desk.get(link, follow=True).status_code for link in links} == {200}
        assert user.posts.get().get_role_display() in desk.get("/").text


@pytest.mark.parametrize(
    ("username", "role", "code"),
    [
        ("nobody", "assistant", "no_such_user"),
        ("pablo", "teacher", "no_such_teacher"),
        ("marta", "teacher", "last_teacher"),
        ("ana", "assistant", "teacher_on_roster"),
    ],
)
def test_who_cannot_be_appointed(course, monday, make_user, username, role, code):
    make_user("pablo")
    course.places.filter(national_id=ANA).update(user=make_user("ana"))

    with pytest.raises(Refused, match=code):
        appoint(course, username, role, monday)

    assert not Post.objects.exists()


def test_a_teacher_is_limited_and_freed_in_the_settings(desk, course, luis, monday):
    desk.post(url("add_teacher", course), {"username": "luis"})
    assert (reach_of(luis, course), luis.posts.count()) == (EVERYTHING, 0)

    sent = {"username": "luis", "role": "teacher"}
    assert "Choose the sections" in desk.post(url("appoint", course), sent).text
    desk.post(url("appoint", course), {**sent, "sections": [monday.pk]})
    assert reach_of(luis, course).section_ids == {monday.pk}
    assert not queries.teaches(luis, course)

    desk.post(url("post", course, luis.posts.get()), {"role": "assistant"})
    assert (reach_of(luis, course).sees_marks, reach_of(luis, course).is_limited) == (False, False)


def test_a_post_goes_with_the_teachers_role_and_with_the_account(course, luis, make_user):
    pablo = appoint(course, make_user("pablo").username, "assistant").user
    assert personal_data.export(luis)["courses"]["posts"][0]["sections"] == ["Monday"]

    administering.set_role(make_user("root", role="admin"), luis, role="student", reason="Left")
    personal_data.delete_account(pablo)

    assert not Post.objects.exists()
