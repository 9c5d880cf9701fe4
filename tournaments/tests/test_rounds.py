import pytest

from accounts import personal_data, switches
from accounts.ledger.models import Leg, Reason
from accounts.moderation.models import Kind, Sanction
from classroom.activities import services as activities
from classroom.gradebook.book import book_of
from refusals import Refused
from tables import audit, snapshots
from tables import services as tables
from testing.lived_in import legal, send
from testing.tables import a_course, bots_move, play_out, wait
from tournaments import queries, services
from tournaments.ratings.models import Rating
from tournaments.services import Plan

NAMES = ("Ana Abad", "Bea Blanco", "Eva Egea", "Leo Luna", "Pau Pons")


class Event:
    def __init__(self, make_user):
        self.course, self.teacher, self.students = a_course(make_user, *NAMES)

    def open(self, entrants, *, start=True, game="take6", **plan):
        plan = Plan(game=game, **{"table_size": 2, **plan})
        self.it = services.open_tournament(course=self.course, teacher=self.teacher, plan=plan)
        for student in self.students[:entrants]:
            services.enter(tournament=self.it, user=student)
        if start:
            services.start(tournament=self.it)
        return self.it

    def tables(self):
        return sorted(set(queries.in_play(self.it).values_list("table", flat=True)))

    def play_round(self):
        ended = [play_out(table_id) for table_id in self.tables()]
        self.it.refresh_from_db()
        return ended

    def lines(self):
        return {line.name: line for line in queries.Board(self.it).standings()}


@pytest.fixture
def event(make_user):
    return Event(make_user)


def test_it_runs_by_itself_to_prizes_and_cups_and_no_mark(event):
    tournament = event.open(4, rounds=3)

    met = [{seat.name for seat in each.seats} for _ in range(3) for each in event.play_round()]

    lines = list(event.lines().values())
    assert len({frozenset(each) for each in met}) == 6
    assert (sum(line.points for line in lines), tournament.activity.is_closed) == (6, True)
    paid = dict(
        Leg.objects.filter(transfer__reason=Reason.TOURNAMENT).values_list(
            "account__user", "amount"
        )
    )
    for line in lines:
        prize, cup = {1: (150, "gold"), 2: (100, "silver"), 3: (50, "bronze")}.get(
            line.place, (None, "")
        )
        assert paid.get(line.user.pk) == prize
        assert cup in line.user.look.get("frame", {}).get("art", "")
    assert not book_of(event.course).columns
    assert audit.run().problems == []


def test_a_bot_fills_a_table_only_to_the_minimum_and_is_not_ranked(event):
    event.open(3, rounds=1)

    ended = event.play_round()

    assert sorted([bool(seat.bot) for seat in each.seats] for each in ended) == [
        [False, False],
        [False, True],
    ]
    assert set(event.lines()) == set(NAMES[:3])


def test_a_latecomer_enters_at_the_next_round_but_not_in_the_last(event):
    tournament = event.open(3, rounds=2, table_size=5)
    services.enter(tournament=tournament, user=event.students[3])
    assert queries.table_of(tournament, event.students[3]) is None

    event.play_round()

    assert queries.table_of(tournament, event.students[3])
    with pytest.raises(Refused, match="too_late"):
        services.enter(tournament=tournament, user=event.students[4])


def test_whoever_leaves_is_last_and_is_seated_no_more(event):
    tournament, ana = event.open(3, table_size=5), event.students[0]

    send(event.tables()[0], ana, {"type": "leave"})
    event.play_round()

    line = event.lines()["Ana Abad"]
    assert (line.points, line.has_left, queries.table_of(tournament, ana)) == (0, True, None)


def test_whoever_vanishes_is_covered_for_one_more_round(event, monkeypatch):
    tournament, (ana, *others) = event.open(3, table_size=5), event.students[:3]
    [table_id] = event.tables()
    while not any(seat.covered for seat in snapshots.load(table_id).seats):
        for user in others:
            for move in legal(table_id, user)[:1]:
                send(table_id, user, move)
        wait(monkeypatch, table_id, 60)

    event.play_round()
    second = snapshots.load(queries.table_of(tournament, ana))
    assert [seat.covered for seat in second.seats if seat.user == ana.pk] == [True]
    event.play_round()
    assert queries.table_of(tournament, ana) is None
    assert ana.ratings.get().games == 1


@pytest.mark.parametrize("game", ["take6", "modulopoly"])
def test_at_the_time_limit_a_game_is_ranked_as_it_stands(event, monkeypatch, game):
    tournament = event.open(2, game=game, minutes=1)
    [first] = event.tables()

    assert wait(monkeypatch, first, 79).in_play
    assert not wait(monkeypatch, first, 2).in_play

    tournament.refresh_from_db()
    assert (tournament.round, sum(line.points for line in event.lines().values())) == (2, 1)


@pytest.mark.parametrize("played", [0, 1])
def test_ending_it_early_counts_no_game_that_nobody_has_moved_in(event, played):
    tournament = event.open(4)
    for _ in range(played):
        event.play_round()

    services.end(tournament=tournament)

    assert [line.games for line in event.lines().values()] == [1] * 4 * played
    assert Leg.objects.filter(transfer__reason=Reason.TOURNAMENT).exists() == bool(played)
    assert (event.tables(), event.course.activities.get().is_closed) == ([], True)


def test_when_the_whole_room_drops_out_it_waits_for_the_teacher(event, monkeypatch):
    tournament = event.open(3, table_size=5)
    [table_id] = event.tables()
    while snapshots.load(table_id).in_play:
        bots_move(table_id) or wait(monkeypatch, table_id, 60)

    assert (event.tables(), event.course.activities.get().is_closed) == ([], False)
    assert [line.points for line in event.lines().values()] == [0, 0, 0]
    assert not Rating.objects.exists()
    services.start(tournament=tournament)
    assert [seat.covered for seat in snapshots.load(event.tables()[0]).seats] == [False] * 3


def test_nobody_waits_for_a_suspended_entrant(event):
    tournament = event.open(3, start=False)
    Sanction.objects.create(player=event.students[0], kind=Kind.BAN, reason="Insults")

    services.start(tournament=tournament)

    assert (queries.table_of(tournament, event.students[0]), len(event.tables())) == (None, 1)


def test_another_sections_student_does_not_get_in_as_a_program(event):
    section, ana = event.course.sections.create(name="Monday"), event.students[0]
    tournament = event.open(0, start=False, sections=[section], programs=True)
    ana.is_bot = True

    with pytest.raises(Refused, match="not_for_you"):
        services.enter(tournament=tournament, user=ana)


def test_it_ends_when_nobody_is_left_to_meet_or_its_game_goes(
    event, django_capture_on_commit_callbacks
):
    first = event.open(2)
    personal_data.delete_account(event.students.pop(0))
    event.play_round()
    assert (first.round, set(event.lines())) == (1, {"Former player", "Bea Blanco"})

    event.open(4)
    with django_capture_on_commit_callbacks(execute=True):
        switches.set_for_course(course=event.course, teacher=event.teacher, off=["take6"])
    assert [each.is_closed for each in event.course.activities.all()] == [True, True]


def test_what_cannot_be_is_refused_and_twice_is_once(event, make_user):
    tournament = event.open(1, start=False)
    with pytest.raises(Refused, match="too_few_players"):
        services.start(tournament=tournament)
    for stranger in (event.teacher, make_user("stranger"), make_user("hal", is_bot=True)):
        with pytest.raises(Refused, match="not_for_you"):
            services.enter(tournament=tournament, user=stranger)
    for _twice in range(2):
        services.enter(tournament=tournament, user=event.students[1])
        services.start(tournament=tournament)

    [table_id] = event.tables()
    with pytest.raises(Refused, match="already_started"):
        activities.delete(activity=tournament.activity)
    with pytest.raises(Refused, match="no_rematch"):
        tables.rematch(table=play_out(table_id).table, user=event.students[0])
    with pytest.raises(Refused, match="bad_table_size"):
        event.open(0, game="modulopoly", table_size=7)


def test_a_draft_is_made_changed_and_opened_on_its_page(event, client):
    client.force_login(event.teacher)
    sent = {"rounds": 2, "table_size": 4, "minutes": 9, "game-language": "es", "game-seconds": 30}
    base = f"/courses/{event.course.pk}/tournaments/"

    client.post(f"{base}new/?game=modulopoly", {**sent, "draft": ""})
    draft = event.course.activities.get()
    opened = client.post(f"{base}{draft.tournament.pk}/edit/", {**sent, "rounds": 4}, follow=True)

    made = opened.context["tournament"]
    assert (draft.is_draft, made.activity.state, made.activity.title) == (
        True,
        "open",
        "Tournament 1",
    )
    assert (made.game, made.rounds, made.options["language"]) == ("modulopoly", 4, "es")
