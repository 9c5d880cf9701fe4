import pytest

from accounts.services import update_profile
from refusals import Refused
from tables import services as tables
from testing.lived_in import send
from testing.tables import a_course, play_out
from tournaments.ratings.models import Rating


@pytest.fixture
def people(make_user):
    return a_course(make_user, "Ana Abad", "Bea Blanco", "Eva Egea")


def start(host, *others, bots=0):
    table = tables.open_table(game="take6", host=host, options={"single_round": True})
    for other in others:
        tables.join(table, other)
    for action in [*[{"type": "add_bot", "bot": "greedy"}] * bots, {"type": "start"}]:
        send(table.pk, host, action)
    return table.pk


def ratings():
    return {each.user_id: each.value for each in Rating.objects.all()}


def test_ratings_follow_the_order_of_the_people_alone(people):
    ended = play_out(start(*people[2], bots=1))

    by_bulls = sorted(
        ended.seats[:3], key=lambda seat: ended.game.standing(ended.state)[seat.number]
    )
    values = [ratings()[seat.user] for seat in by_bulls]
    assert values == sorted(values, reverse=True)
    assert values[0] > 1500 > values[-1]
    assert all(each.is_provisional for each in Rating.objects.all())


def test_leaving_counts_as_last_though_the_bot_wins(people):
    ana, bea, _eva = people[2]
    table_id = start(ana, bea)
    send(table_id, ana, {"type": "leave"})

    ended = play_out(table_id)

    assert [(seat.won, seat.place, seat.prize) for seat in ended.seats] == [
        (True, 2, 0),
        (False, 1, 0),
    ]
    assert ratings()[ana.pk] < 1500 < ratings()[bea.pk]


def test_bots_programs_and_stopped_games_rate_nobody(people, make_user):
    ana, bea, _eva = people[2]

    play_out(start(ana, make_user("hal", is_bot=True), bots=1))
    tables.close(start(ana, bea))

    assert ratings() == {}


def test_a_student_can_stay_out_of_the_standings_and_so_hide_their_page(people, client, make_user):
    course, _teacher, (ana, bea, _eva) = people
    for _ in range(5):
        play_out(start(ana, bea))
    standings, page = f"/api/v1/courses/{course.pk}/standings/", f"/players/{ana.pk}/"

    def seen_by(user):
        client.force_login(user)
        lines = client.get(standings).json()
        return client.get(page).status_code, lines

    status, lines = seen_by(bea)
    assert (status, [each["place"] for each in lines]) == (200, [1, 2])
    assert client.get(page).text.count("<polyline") == 1
    assert seen_by(make_user("stranger"))[0] == 404

    client.force_login(ana)
    client.post(f"/courses/{course.pk}/standings/", {"stay_out": ""})
    assert seen_by(ana)[0] == 200
    status, lines = seen_by(bea)
    assert (status, [each["name"] for each in lines]) == (404, ["Bea Blanco"])


def test_nobody_becomes_a_program_in_mid_game(people):
    ana, bea, _eva = people[2]
    table_id = start(ana, bea)

    with pytest.raises(Refused, match="in_a_game"):
        update_profile(ana, is_bot=True)
    play_out(table_id)
    update_profile(ana, is_bot=True)
    assert len(ratings()) == 2
