import subprocess
import sys

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.courses.models import Place
from casino import plot, privacy, queries, services
from casino.blackjack import cards
from casino.models import Play, Round, Standing
from casino.roulette import wheel
from casino.stakes import Prospect, Result
from casino.tests.sitting import play_blackjack, seen_by, sit


@pytest.fixture(autouse=True)
def _signed_in(client, ana):
    client.force_login(ana)


def gain(user, net, game="blackjack"):
    result = (Result(0, 100, 100 + net), Prospect(-5, 100))
    services.record_plays(game=game, results={user.pk: result}, played=None)


def test_the_ten_lines_that_a_student_is_given_redo_a_round(ana):
    table = sit("blackjack", ana)
    promised = seen_by(table, ana)["view"]["hash"]
    play_blackjack(table, ana)
    last = seen_by(table, ana)["view"]["last"]
    script = settings.CODE_DIR / "casino/templates/casino/check_round.txt"

    printed = subprocess.check_output([sys.executable, script], input=last["seed"], text=True)

    assert f"Hash: {promised}\nPocket: {wheel.spin(last['seed'])}\n" in printed
    assert f"Deck: {' '.join(last['hands'][0]['cards'] + last['dealer']['cards'])}" in printed
    assert printed.split()[-52:] == cards.deck(last["seed"])
    assert len(script.read_text().splitlines()) <= 10
    assert script.read_text() in (settings.CODE_DIR / "docs/casino.md").read_text()


def test_the_check_page_tells_a_true_round_from_a_false_one(client, ana):
    table = sit("blackjack", ana)
    promised = seen_by(table, ana)["view"]["hash"]
    play_blackjack(table, ana)
    url = Round.objects.get().get_absolute_url()

    honest = client.get(url, {"hash": promised[:12].upper()}).context
    Round.objects.update(seed="another")
    forged = client.get(url, {"hash": promised}).context

    assert (honest["hash_matches"], honest["follows"]) == (True, True)
    assert (forged["hash_matches"], forged["follows"]) == (False, False)


def test_a_round_under_way_cannot_be_looked_up(client, ana):
    table = sit("roulette", ana)

    assert client.get(f"/casino/rounds/{table.pk}/1/").status_code == 404
    assert client.get(f"/api/v1/casino/rounds/{table.pk}/1/").status_code == 404


def test_the_ranking_is_by_net_winnings_at_blackjack(client, ana, course, make_user):
    bea, cy, stranger = make_user("bea"), make_user("cy"), make_user("stranger")
    for user in (bea, cy):
        Place.objects.create(course=course, name=user.name, user=user)
    for user, net in [(ana, 100), (ana, -70), (bea, 30), (cy, -10), (stranger, 50)]:
        gain(user, net)
    gain(cy, 900, "roulette")

    def ranking(url):
        return [(row["rank"], row["name"], row["net"]) for row in client.get(url).json()["results"]]

    assert ranking("/api/v1/casino/ranking/")[:2] == [(1, "stranger", 50), (2, "ana", 30)]
    in_course = ranking(f"/api/v1/courses/{course.pk}/casino/ranking/")
    assert in_course == [(1, "ana", 30), (1, "bea", 30), (3, "cy", -10)]


def test_a_player_below_the_list_still_sees_their_rank(client, ana, make_user, monkeypatch):
    monkeypatch.setattr(queries, "RANKED", 1)
    for user, net in [(make_user("bea"), 30), (make_user("cy"), 20), (ana, 10)]:
        gain(user, net)

    assert [row.rank for row in client.get("/casino/ranking/").context["ranked"]] == [1, 3]


def test_a_long_history_is_plotted_from_a_few_points_that_end_on_the_total(ana, monkeypatch):
    monkeypatch.setattr(queries, "POINTS_PLOTTED", 4)
    for _ in range(10):
        gain(ana, -10)

    trail = queries.trail(Standing.objects.get())

    assert [(play.rounds, play.net, play.expected) for play in trail] == [
        (1, -10, -5),
        (4, -40, -20),
        (7, -70, -35),
        (10, -100, -50),
    ]


@pytest.mark.parametrize("net", [0, -10, 35_000_000])
def test_a_plot_stays_in_its_frame(net):
    drawn = plot.lay_out([Play(rounds=1, net=net)])

    (_, start), (x, end) = (map(int, point.split(",")) for point in drawn.result.split())

    assert x == plot.RIGHT
    assert plot.TOP <= min(start, end) <= max(start, end) <= plot.BOTTOM
    assert (end < start, end > start) == (net > 0, net < 0)


@pytest.mark.parametrize(
    "url", ["/casino/", "/casino/results/", "/casino/ranking/", "/api/v1/casino/plays/"]
)
def test_a_page_makes_no_more_queries_as_history_grows(client, ana, make_user, url):
    table = sit("blackjack", ana)

    def queries_made():
        play_blackjack(table, ana)
        with CaptureQueriesContext(connection) as made:
            assert client.get(url).status_code == 200
        return len(made)

    queries_made()
    at_first = queries_made()
    for name in "bcd":
        gain(make_user(name), 10)
    assert queries_made() == at_first


def test_a_players_rounds_are_exported_and_go_with_their_account(ana):
    play_blackjack(sit("blackjack", ana), ana, 20)

    assert [row["staked"] for row in privacy.export(ana)["casino_rounds"]] == [20]
    ana.delete()
    assert (Play.objects.count(), Standing.objects.count(), Round.objects.count()) == (0, 0, 1)
