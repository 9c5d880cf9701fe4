"""The two starter bots, as students run them."""

import time

import pytest

from tables.models import Status, Table
from take6.league import queries, services
from take6.teams.services import issue_token
from testing import starter_bots


@pytest.mark.parametrize("language", starter_bots.COMMANDS)
def test_a_starter_bot_plays_a_game(site, season, language):
    year = season("Bits")
    token = issue_token(course=year.course, user=year.students[0])

    with starter_bots.running(language, site, token) as bot:
        said, _errors = bot.communicate(timeout=300)

    table = Table.objects.get()
    assert (bot.returncode, table.status, table.closed) == (0, Status.FINISHED, False)
    assert "mine is seat 0" in said


def test_both_play_a_league_through_a_restart(site, season):
    year = season("Snakes", "Beans")
    python, java = (issue_token(course=year.course, user=each) for each in year.students)
    league = year.open(4, seconds=60)

    def wait_for(deals):
        give_up = time.monotonic() + 300
        while queries.finished_deals(league).count() < deals:
            assert time.monotonic() < give_up
            time.sleep(0.1)

    with (
        starter_bots.running("python", site, python, "league"),
        starter_bots.running("java", site, java, "league"),
    ):
        services.play(league=league)
        wait_for(1)
        site.kill()
        site.start()
        wait_for(4)

    deals = list(league.deals.all())
    assert [deal.missed for deal in deals] == [[0] * 5] * 4
    assert [deal.bulls[0] for deal in deals] == [deal.bulls[1] for deal in deals]
