import pytest

from accounts.courses.models import Course, Place
from accounts.ledger.queries import balance
from refusals import Refused
from tables import audit, payments, privacy, queries, seating, services
from tables.models import Table, Visibility
from tables.tests.conftest import Played


def kinds(table, user):
    return [action["type"] for action in table.seen_by(user)["legal"]]


def test_the_waiting_room_offers_what_moves_the_game_on(open_table, ana, bea):
    table = open_table(ana)
    assert (kinds(table, ana), kinds(table, bea)) == (["add_bot"], ["join"])

    table.act(bea, "join")
    table.act(bea, "join")

    assert kinds(table, ana) == ["start", "add_bot"]
    assert [seat.name for seat in table.now.seats] == ["ana", "bea"]


def test_seats_are_numbered_from_zero_at_the_start(open_table, ana, bea):
    table = open_table(ana, bea, start=False)
    table.act(ana, "add_bot")
    table.act(ana, "leave")

    table.act(bea, "start")

    assert [(seat.number, seat.name, seat.bot) for seat in table.now.seats] == [
        (0, "bea", ""),
        (1, "", "random"),
    ]
    assert table.now.table.host == bea


def test_the_waiting_room_says_why_not(open_table, ana, bea):
    table = open_table(ana)

    def code(user, kind, **fields):
        with pytest.raises(Refused) as caught:
            table.act(user, kind, **fields)
        return caught.value.code

    assert code(ana, "start") == "too_few_players"
    assert code(bea, "add_bot") == "not_seated"
    assert code(ana, "add_bot", bot="oracle") == "unknown_bot"
    assert code(ana, "remove_seat", seat=0) == "not_yours"
    for _ in range(3):
        table.act(ana, "add_bot")
    assert code(bea, "join") == "table_full"
    table.act(ana, "remove_seat", seat=3)
    table.act(ana, "start")
    assert code(bea, "join") == "already_started"


def test_one_device_plays_whichever_of_its_seats_is_awaited(open_table, ana):
    table = open_table(ana)
    table.act(ana, "add_guest", name="Little brother")
    table.act(ana, "start")

    table.act(ana, "pick", number=1)
    assert table.seen_by(ana)["seat"] == 1
    table.act(ana, "pick", number=2)

    assert table.now.state.scores == (0, 1)
    assert "brother" not in "".join(table.now.table.moves.values_list("action", flat=True))


def test_a_bot_covers_after_two_missed_clocks_until_the_player_moves(open_table, ana, bea):
    table = open_table(ana, bea, rounds=9)
    covered = []
    for _ in range(2):
        table.act(ana, "pick", number=1)
        table.wait(31)
        covered.append([seat.covered for seat in table.now.seats])
    assert covered == [[False, False], [False, True]]
    assert table.now.table.bots_at is not None

    table.act(bea, "pick", number=2)

    assert not table.now.seats[1].covered
    assert table.now.table.bots_at is None


def test_someone_who_left_can_take_the_seat_back(open_table, ana, bea):
    table = open_table(ana, bea)
    table.act(bea, "leave")
    assert (table.seen_by(bea)["seat"], kinds(table, bea)) == (None, ["join"])

    table.act(bea, "join")

    assert table.seen_by(bea)["seat"] == 1


@pytest.mark.parametrize(("start", "minutes"), [(False, 0), (True, 30)])
def test_a_table_closes_when_all_have_left_for_good(open_table, ana, bea, start, minutes):
    table = open_table(ana, bea, start=start)
    for user in (ana, bea):
        table.act(user, "leave")
    assert table.now.table.closed is not start

    table.wait(minutes * 60)

    assert (table.now.table.status, table.now.table.wake_at) == ("finished", None)


def test_when_everyone_vanishes_the_table_closes_and_stakes_go_back(open_table, ana, bea):
    table = open_table(ana, bea, stake=40, clock_ms=10**9)
    table.act(ana, "pick", number=1)

    table.wait(10 * 60)

    assert table.now.table.closed
    assert balance(ana) == 100
    assert audit.run().problems == []


def test_a_table_stays_open_for_whoever_waits_on_slow_clocks(open_table, ana, bea):
    table = open_table(ana, bea, rounds=9, clock_ms=6 * 60_000)

    for _ in range(2):
        assert not table.now.table.closed
        table.wait(6 * 60)
    assert not table.now.table.closed
    assert all(seat.covered for seat in table.now.seats)

    table.wait(30 * 60)
    assert table.now.table.closed


def test_quick_play_pairs_people_who_name_the_same_few_options(ana, bea):
    tables = [
        services.quick_play(game="highest", user=u, options={"rounds": 1}) for u in (ana, bea)
    ]

    assert tables[0] == tables[1]


def test_at_a_drop_in_table_leave_is_offered_last_while_it_forfeits_nothing(ana, monkeypatch):
    table = Played(services.open_table(game="roulette", host=ana), monkeypatch)
    assert kinds(table, ana)[0] == "bet"
    assert kinds(table, ana)[-1] == "leave"

    table.act(ana, "bet", amount=10, on="red")

    assert "leave" not in kinds(table, ana)


def test_beating_people_pays_up_to_a_daily_cap(open_table, ana, bea):
    for _ in range(5):
        table = open_table(ana, bea, rounds=1)
        table.act(ana, "pick", number=5)
        table.act(bea, "pick", number=1)

    assert (balance(ana), balance(bea)) == (100 + payments.PRIZES_A_DAY, 100)
    assert [seat.won for seat in table.now.seats] == [True, False]


@pytest.mark.parametrize("rival", ["bot", "guest", "program", "quitter"])
def test_beating_anything_else_pays_nothing(open_table, ana, make_user, rival):
    table = open_table(ana, rounds=1)
    other = make_user("other", is_bot=rival == "program")
    joining = {"bot": (ana, "add_bot", {}), "guest": (ana, "add_guest", {"name": "Me too"})}
    user, kind, fields = joining.get(rival, (other, "join", {}))
    table.act(user, kind, **fields)
    table.act(ana, "start")
    if rival == "quitter":
        table.act(other, "leave")
    table.act(ana, "pick", number=5)
    table.wait(31)

    assert table.now.seats[0].won
    assert balance(ana) == 100


def test_a_private_table_is_unlisted_and_a_courses_is_closed_to_others(
    open_table, ana, bea, make_user
):
    course = Course.objects.create(name="Redes")
    for user in (ana, bea):
        Place.objects.create(course=course, national_id=user.name, name=user.name, user=user)
    by_link = open_table(ana, visibility=Visibility.LINK).pk
    of_course = open_table(ana, course=course).pk
    stranger = make_user("eva")

    def listed(user):
        return {table.pk for table in queries.rooms_for(user)}

    assert [listed(ana), listed(bea), listed(stranger)] == [
        {by_link, of_course},
        {of_course},
        set(),
    ]
    assert queries.table_for(stranger, by_link) is not None
    assert queries.table_for(stranger, of_course) is None


def test_quick_play_fills_the_fullest_room_and_then_opens_another(open_table, ana, bea, make_user):
    open_table(make_user("alone"), visibility=Visibility.LINK)
    fullest = open_table(ana)
    for _ in range(2):
        fullest.act(ana, "add_bot")

    assert services.quick_play(game="highest", user=bea).pk == fullest.pk
    assert services.quick_play(game="highest", user=bea).pk == fullest.pk
    assert services.quick_play(game="highest", user=make_user("eva")).host.name == "eva"


def test_a_rematch_keeps_options_and_bots_and_gathers_the_same_people(open_table, ana, bea):
    table = open_table(ana, bea, start=False, rounds=1)
    table.act(ana, "add_bot")
    table.act(ana, "start")
    table.wait(31)

    again = {services.rematch(table=table.now.table, user=user).pk for user in (bea, ana, bea)}

    new = Table.objects.get(pk=again.pop())
    assert not again
    assert table.seen_by(ana)["rematch"] == new.pk
    assert new.options["rounds"] == 1
    assert [seat.bot or seat.user.name for seat in new.seats.order_by("number")] == [
        "bea",
        "random",
        "ana",
    ]


def test_a_person_sits_at_a_limited_number_of_tables(open_table, ana, monkeypatch):
    monkeypatch.setattr(seating, "TABLES_AT_ONCE", 2)
    open_table(ana)
    open_table(ana)

    with pytest.raises(Refused, match="too_many_tables"):
        open_table(ana)
    assert Table.objects.count() == 2


def test_the_audit_stays_clean_when_a_player_is_deleted_mid_stake(open_table, ana, bea):
    table = open_table(ana, bea, stake=25)
    table.act(ana, "pick", number=5)

    privacy.erase(ana)
    ana.delete()
    table.act(bea, "pick", number=1)

    assert table.now.seats[0].name == ""
    assert audit.run().problems == []
