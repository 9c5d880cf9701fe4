import pytest

from accounts import tokens
from accounts.courses.services.changes import announce_roster
from accounts.ledger.queries import balance
from accounts.models import User
from accounts.moderation.models import Kind, Sanction
from accounts.personal_data import delete_account
from refusals import Refused
from tables import chat
from tables import services as tables
from take6.teams import services
from testing.tables import a_course


@pytest.fixture
def people(make_user):
    course, teacher, students = a_course(make_user, "Ana Abad", "Bea Blanco", "Eva Egea")
    services.set_sizes(course=course, teacher=teacher, smallest=2, largest=2)
    return course, teacher, students


def test_students_form_teams_within_the_teachers_sizes(people):
    course, teacher, (ana, bea, eva) = people
    team = services.found(course=course, user=ana, name=" Los  Bits ")
    services.join(course=course, user=bea, code=f"{team.code[:4].lower()}-{team.code[4:]}")

    for code, deed, how in [
        ("team_full", services.join, {"user": eva, "code": team.code}),
        ("no_such_team", services.join, {"user": eva, "code": ""}),
        ("name_taken", services.found, {"user": eva, "name": "los bits"}),
        ("bad_name", services.found, {"user": eva, "name": " "}),
        ("in_a_team", services.found, {"user": ana, "name": "Another"}),
        ("not_a_student", services.found, {"user": teacher, "name": "Staff"}),
        ("bad_sizes", services.set_sizes, {"teacher": teacher, "smallest": 5, "largest": 4}),
    ]:
        with pytest.raises(Refused, match=code):
            deed(course=course, **how)
    assert (team.bot.name, team.bot.is_bot, balance(team.bot)) == ("Los Bits", True, 0)


def test_a_teams_bot_sits_at_its_courses_tables_and_sees_nothing_else_of_it(people, client):
    course, _teacher, (ana, bea, _eva) = people
    services.found(course=course, user=ana, name="Bits")
    table = tables.open_table(game="take6", host=bea, course=course)
    headers = {"Authorization": f"Token {services.issue_token(course=course, user=ana)}"}

    sat = client.post(
        f"/api/v1/tables/{table.pk}/actions/",
        {"id": "1", "type": "join"},
        "application/json",
        headers=headers,
    )

    assert sat.json()["seat"] == 1
    assert [each["id"] for each in client.get("/api/v1/tables/mine/", headers=headers).json()] == [
        table.pk
    ]
    assert client.get(f"/api/v1/courses/{course.pk}/teams/", headers=headers).status_code == 404


def test_whoever_leaves_takes_no_key_with_them(people, client, django_capture_on_commit_callbacks):
    course, _teacher, (ana, bea, eva) = people
    team = services.found(course=course, user=ana, name="Bits")
    services.join(course=course, user=bea, code=team.code)
    token = services.issue_token(course=course, user=bea)
    client.force_login(eva)
    assert client.get(f"/api/v1/courses/{course.pk}/teams/").json()["results"][0]["code"] is None

    services.remove(place=course.places.get(user=bea))

    assert tokens.user_for(token) is None
    with pytest.raises(Refused, match="no_such_team"):
        services.join(course=course, user=bea, code=team.code)
    with django_capture_on_commit_callbacks(execute=True):
        services.remove(place=course.places.get(user=ana))
    assert (course.teams.count(), User.objects.filter(is_bot=True).count()) == (0, 0)


@pytest.mark.parametrize("how", ["removed", "released", "deleted"])
def test_whoever_loses_their_place_loses_the_bot(people, how):
    course, _teacher, (ana, bea, _eva) = people
    team = services.found(course=course, user=ana, name="Bits")
    services.join(course=course, user=bea, code=team.code)
    token = services.issue_token(course=course, user=bea)

    if how == "deleted":
        delete_account(bea)
    else:
        course.places.filter(user=bea).update(
            **({"removed": True} if how == "removed" else {"user": None})
        )
        announce_roster(course)

    assert (tokens.user_for(token), team.members.get().user) == (None, ana)


def test_a_teams_bot_is_no_way_round_a_sanction(people):
    course, _teacher, (ana, *_others) = people
    bot = services.found(course=course, user=ana, name="Bits").bot
    Sanction.objects.create(player=ana, kind=Kind.BAN, reason="Insults")

    with pytest.raises(Refused, match="banned"):
        services.issue_token(course=course, user=ana)
    with pytest.raises(Refused, match="no_chat"):
        chat.say(table=tables.open_table(game="take6", host=bot), author=bot, text="Hello")
