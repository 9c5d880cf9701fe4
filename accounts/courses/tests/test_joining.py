import pytest
from django.test import Client, RequestFactory

from accounts.courses import arrivals, queries
from accounts.courses.services import claims, courses, joining
from accounts.courses.tests.classroom import (
    ANA,
    BRUNO,
    CARLA,
    PASSWORD,
    ROSTER_CSV,
    WEI,
    claim,
    import_roster,
    join,
    place,
    url,
    user_of,
)
from accounts.models import Registration, SiteSettings, User


@pytest.mark.parametrize("typed", [ANA, "00.000.010-x", "10", "00000010A", " ANA@Example.org "])
def test_a_place_is_claimed_however_its_id_is_written(course, typed):
    claim(course, typed)

    assert [each.place.name for each in queries.waiting_claims(course)] == ["Ana Abad"]


def test_the_code_is_typed_in_any_case_and_spacing(course):
    reply = Client().post(url("join"), {"code": f" {course.readable_code.lower()} "})

    assert reply.url == f"/join/{course.code}/"


def test_a_claimant_learns_nothing_of_the_place_until_approved(course, desk):
    phone = claim(course, ANA)

    for page in (phone.page, phone.get("/"), phone.get("/api/v1/join/claims/")):
        assert page.status_code == 200
        assert b"Abad" not in page.content
    assert phone.get(url("course", course)).status_code == 404

    desk.post(url("approve_all", course))

    assert b"Ana Abad" in phone.get(url("course", course)).content
    assert "Abad" not in user_of(phone).name


def test_no_id_reaches_a_student_the_projector_or_the_log(course, desk):
    phone = join(course, ANA)
    claim(course, BRUNO)
    pages = [phone.get(url("course", course)), desk.get(url("claims", course))]
    pages.append(phone.get(f"/api/v1/courses/{course.pk}/"))
    seen = "".join(page.content.decode() for page in pages) + str(list(course.acts.values()))

    assert "Bruno Bravo" in seen
    assert "00000010" not in seen
    assert "00000011" not in seen
    assert phone.get(url("roster", course)).status_code == 404


def test_one_tap_approves_those_seen_and_leaves_rivals(course, desk):
    claim(course, ANA)
    claim(course, BRUNO)
    claim(course, BRUNO, "somebody else's", anyway="")
    up_to = desk.get(url("claims", course)).context["up_to"]
    claim(course, CARLA)

    desk.post(url("approve_all", course), {"up_to": up_to})

    assert [each.name for each in course.places.exclude(user=None)] == ["Ana Abad"]
    plain, [dispute] = queries.sorted_claims(course)
    assert [each.place.name for each in plain] == ["Carla Cano"]
    assert len({each.number for each in dispute.claims}) == 2


def test_a_claim_by_email_from_outside_the_room_needs_a_tap_of_its_own(course, desk):
    claim(course, ANA)
    claim(course, "bruno@example.org")
    joining.note_in_room(course=course, user=user_of(claim(course, "carla@example.org")))

    desk.post(url("approve_all", course))

    assert [each.place.name for each in queries.waiting_claims(course)] == ["Bruno Bravo"]
    assert b"Approve all by e-mail (1)" in desk.get(url("claims", course)).content

    claim(course, WEI)
    desk.post(url("approve_all", course), {"unproven": ""})

    assert [each.place.name for each in queries.waiting_claims(course)] == ["Wei Wang"]


def test_those_who_came_by_the_projector_are_in_the_room_and_go_back_to_it(course, teacher):
    phone, request = Client(), RequestFactory().get("/")
    request.session, request.user = phone.session, None
    arrivals.send_to_join(request, course, then="/the-quiz/")
    request.session.save()
    claim(course, ANA, phone=phone)
    claim(course, BRUNO)

    assert claims.approve_all(course=course, teacher=teacher, in_room_only=True) == 1
    assert phone.get(url("waiting", course) + "?enter").url == "/the-quiz/"


def test_joining_never_leads_to_another_site(course):
    phone = join(course, ANA)

    for elsewhere in ("//elsewhere.example/", "https://elsewhere.example/", "/\\elsewhere.example"):
        reply = phone.get(f"/join/{course.code}/", {"next": elsewhere})
        assert reply.url == url("course", course)


def test_a_place_taken_by_a_classmate_goes_to_its_student(course, desk):
    impostor = join(course, ANA)
    before = place(course, ANA).pk

    ana = claim(course, ANA, "her own password")
    assert ana.page.context["is_taken"]
    assert user_of(ana) is None
    claim(course, ANA, "her own password", phone=ana, anyway="")
    desk.post(url("settle", course), {"approve": course.claims.get().pk})

    assert (place(course, ANA).pk, place(course, ANA).user) == (before, user_of(ana))
    assert impostor.get(url("course", course)).status_code == 404
    assert user_of(impostor).display_name == ""


def test_a_released_place_is_claimed_again(course, desk):
    join(course, ANA)
    desk.post(url("release", course, place(course, ANA)))

    ana = join(course, "ana@example.org")

    assert place(course, ANA).user == user_of(ana)


def test_a_rival_who_loses_is_told_and_can_try_again(course, teacher):
    claim(course, ANA)
    loser = claim(course, ANA, "mistyped my ID", anyway="")
    claims.approve(course=course, teacher=teacher, claim_id=course.claims.earliest("pk").pk)

    assert b"not approved" in loser.get(url("waiting", course)).content
    assert loser.post(url("waiting", course)).url == f"/join/{course.code}/"
    claim(course, BRUNO, phone=loser)
    assert queries.waiting_claims(course).get().user == user_of(loser)


def test_a_turned_down_claimant_is_not_given_the_new_code(course, teacher):
    phone = claim(course, ANA)
    courses.renew_code(course=course, teacher=teacher)

    assert phone.post(url("waiting", course)).url == url("join")


def test_the_same_id_and_password_are_the_same_account_on_any_phone_and_course(course, teacher):
    ana = user_of(join(course, ANA))
    other = courses.create(teacher=teacher, name="Optics")
    import_roster(other, teacher, f"DNI,Name\n{ANA},Ana Abad\n")

    assert user_of(claim(course, ANA)) == ana
    assert user_of(claim(other, ANA)) == ana
    assert User.objects.count() == 2

    laptop = Client()
    laptop.post(url("accounts:sign_in"), {"username": "10-x", "password": PASSWORD})
    assert user_of(laptop) == ana


@pytest.mark.parametrize("closed", [{"enrolment_open": False}, {"archived": True}])
def test_nobody_claims_in_a_closed_course(course, teacher, closed):
    courses.change(course=course, teacher=teacher, **closed)

    assert user_of(claim(course, ANA)) is None
    assert not course.claims.exists()


@pytest.mark.parametrize(("mode", "gets_in"), [(Registration.BY_CODE, 1), (Registration.CLOSED, 0)])
def test_the_sites_registration_setting_holds(course, mode, gets_in):
    SiteSettings(pk=1, registration=mode).save()
    claim(course, ANA)

    assert course.claims.count() == gets_in


def test_a_weak_password_or_an_unknown_id_makes_no_account(course):
    assert claim(course, ANA, "1234").page.context["form"].errors["password"]
    assert b"not on this course" in claim(course, "00000099Z").page.content
    assert User.objects.count() == 1


def test_a_guesser_is_stopped_and_their_neighbour_is_not(course):
    guesser = Client()
    for number in range(joining.WRONG_IDS.times):
        claim(course, f"5000{number:04}", phone=guesser)

    assert b"Too many tries" in claim(course, ANA, phone=guesser).page.content
    assert user_of(claim(course, ANA))


def test_guessing_codes_is_stopped_likewise(course):
    guesser = Client()
    for _ in range(joining.WRONG_CODES.times):
        assert guesser.get("/join/AAAAAAAA/").status_code == 404

    assert guesser.get(f"/join/{course.code}/").status_code == 429
    assert Client().get(f"/join/{course.code}/").status_code == 200


@pytest.mark.slow
def test_after_many_guesses_the_roster_stops_answering_and_nobody_is_locked_out(course, teacher):
    join(course, CARLA)
    for number in range(joining.WRONG_IDS_IN_COURSE.times):
        with pytest.raises(joining.Refused, match="not_on_roster"):
            joining.find_place(course=course, typed=f"5000{number:04}", visitor=f"new {number}")

    phones = [claim(course, typed, "another password") for typed in (WEI, "50009999", CARLA)]

    assert {phone.page.request["PATH_INFO"] for phone in phones} == {url("waiting", course)}
    assert claims.approve_all(course=course, teacher=teacher) == 1
    assert place(course, WEI).user == user_of(phones[0])
    assert queries.stray_claims(course).get().user == user_of(phones[1])


def test_a_masked_id_claims_nothing(course, teacher):
    import_roster(course, teacher, "DNI,Name\n***4567**,Dora Díez\n")

    for typed in ("***4567**", "4567", "-"):
        claim(course, typed)

    assert not course.claims.exists()


def test_the_api_keeps_the_first_account_and_its_claim(course, teacher):
    def register():
        sent = {"code": course.code, "identity": ANA, "password": PASSWORD}
        return Client().post("/api/v1/join/register/", sent, "application/json").json()

    assert register() == register()
    claims.approve_all(course=course, teacher=teacher)

    assert register()["code"] == "already_member"
    assert User.objects.count() == 2


@pytest.mark.parametrize("field", ["username", "identity"])
def test_a_student_who_scans_signed_out_after_enrolment_closes_signs_in(course, teacher, field):
    ana = user_of(join(course, ANA))
    courses.change(course=course, teacher=teacher, enrolment_open=False)
    phone, request = Client(), RequestFactory().get("/")
    request.session, request.user = phone.session, None
    door = arrivals.send_to_join(request, course, then="/the-quiz/")
    request.session.save()

    assert "Sign in to go on" in phone.get(door).text
    assert "Wrong username" in phone.post(door, {field: ANA, "password": "a guess"}).text
    signed_in = phone.post(door, {field: ANA, "password": PASSWORD})

    assert phone.get(signed_in.url).url == "/the-quiz/"
    assert user_of(phone) == ana


@pytest.mark.parametrize(
    ("lines", "details"),
    [
        ("00000020C,Ana Gil,\n00000021K,ANA GIL,", ["ID ending in 20C", "ID ending in 21K"]),
        ("P-1777,Ana Gil,a@x.org\nP-2777,Ana Gil,b@x.org", ["a@x.org", "b@x.org"]),
        ("P-1777,Ana Gil,\nP-2777,Ana Gil,", ["Line 5 of the roster", "Line 6 of the roster"]),
    ],
)
def test_namesakes_slips_and_claims_are_told_apart(course, teacher, desk, lines, details):
    import_roster(course, teacher, f"{ROSTER_CSV}{lines}\n")
    ids = [line.split(",")[0] for line in lines.splitlines()]
    for national_id in (*ids, BRUNO):
        claim(course, national_id)

    for page in (desk.get(url("claims", course)), desk.post(url("slips", course), follow=True)):
        assert all(f"({detail})" in page.text for detail in details)
        assert "Bruno Bravo (" not in page.text
        assert ids[0] not in page.text
    for listing in ("claims", "slips"):
        rows = desk.get(f"/api/v1/courses/{course.pk}/{listing}/").json()["results"]
        assert sorted(filter(None, (row["told_apart_by"] for row in rows))) == details


def test_teacher_and_student_are_told_when_only_a_username_will_sign_in(course, teacher, desk):
    ana, bruno = join(course, ANA), join(course, BRUNO)
    other = courses.create(teacher=teacher, name="Optics")
    import_roster(other, teacher, ROSTER_CSV)
    join(other, BRUNO)

    warning = desk.get(url("settings", course)).text
    assert "1 student will no longer be able to sign in" in warning
    assert f"Ana Abad: <b>{user_of(ana).username}</b>" in warning
    assert "Note down your username" not in ana.get("/").text

    courses.erase(course=course, teacher=teacher, name=course.name)
    assert f"Note down your username: <b>{user_of(ana).username}</b>" in ana.get("/").text
    assert "Note down your username" not in bruno.get("/").text
