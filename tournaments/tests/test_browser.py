"""A whole tournament, by phones and programs."""

from collections import defaultdict
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tables import audit, snapshots
from tables.models import Table
from take6.teams import services as teams
from testing import starter_bots
from testing.browser import assert_accessible
from testing.tables import a_course
from tournaments.models import Tournament

pytestmark = pytest.mark.browser

A_ROUND = {"timeout": 240_000}
# A player who presses whatever moves the game on.
THUMB = """setInterval(() => document.querySelector(`
    .table-status button.primary, .t6:not([data-scene=rest]) .t6-prompt > button,
    .t6-prompt.awaited ~ .t6-hand > [data-move], button.t6-row`)?.click(), 200)"""


def standings_by_the_rules():
    """Worked out afresh, from the bulls at each table."""
    points, met = defaultdict(Fraction), defaultdict(list)
    for table in Table.objects.all():
        game = snapshots.of(table)
        totals = [sum(column) for column in zip(*game.state.sheet, strict=True)]
        bulls = {seat.name: 999 if seat.covered else totals[seat.number] for seat in game.seats}
        for name, own in bulls.items():
            others = [each for other, each in bulls.items() if other != name]
            beaten = sum(each > own for each in others) + Fraction(others.count(own), 2)
            points[name] += beaten / len(others)
            met[name] += [other for other in bulls if other != name]
    scores = {n: (points[n], sum(map(points.get, met[n])) / len(met[n])) for n in points}
    return {
        name: [
            str(1 + sum(each > own for each in scores.values())),
            pytest.approx(float(own[0]), abs=0.006),
        ]
        for name, own in scores.items()
    }


def test_three_rounds_with_a_latecomer_a_dropout_and_a_restart(site, open_page, make_user):
    course, teacher, students = a_course(
        make_user, "Ana Abad", "Bea Blanco", "Eva Egea", "Leo Luna"
    )
    teams.set_sizes(course=course, teacher=teacher, smallest=1, largest=5)
    for student, name in zip(students, ("Bits", "Bytes"), strict=False):
        teams.found(course=course, user=student, name=name)
    bits, other = (teams.issue_token(course=course, user=each) for each in students[:2])

    console = open_page(teacher, "laptop")
    console.goto(f"/courses/{course.pk}/activities/")
    console.get_by_role("link", name="New tournament").click()
    console.get_by_label("Players at a table").select_option("3")
    console.get_by_text("Options of").click()
    console.get_by_label("Seconds to pick").fill("300")
    console.get_by_label("bots may enter").check()
    console.get_by_role("button", name="Let students enter").click()
    expect(console.get_by_text("0 have entered")).to_be_visible()
    tournament, wall = Tournament.objects.get(), open_page(teacher, "projector")
    wall.goto(f"{tournament.get_absolute_url()}projector/")

    def enter(student):
        phone = open_page(student, plain_http=True, reduced_motion="reduce")
        phone.goto("/")
        phone.get_by_role("link", name="Go to the tournament").tap()
        phone.get_by_role("button", name="Enter the tournament").tap()
        expect(phone.get_by_text("You are in.")).to_be_visible()
        return phone

    ana, bea, dropout = map(enter, students[:3])
    with (
        starter_bots.running("python", site, bits, "tournament", tournament.pk),
        starter_bots.running("python", site, other, "tournament", tournament.pk),
    ):
        expect(wall.get_by_text("5 have entered")).to_be_visible()
        wall.get_by_role("button", name="Start the first round").click()
        for phone in (ana, bea, dropout):
            expect(phone.locator(".t6-hand")).to_be_visible()
        late = enter(students[3])
        dropout.get_by_role("button", name="Table menu").tap()
        dropout.get_by_role("button", name="Leave the table").tap()
        dropout.get_by_role("button", name="Leave anyway").tap()
        for phone in (ana, bea):
            phone.evaluate(THUMB)

        expect(late.locator(".t6-hand")).to_be_visible(**A_ROUND)
        expect(wall.get_by_text("Round 2 of 3")).to_be_visible()
        assert_accessible(wall)
        site.kill()
        site.start()
        late.evaluate(THUMB)
        expect(wall.locator(".podium")).to_be_visible(**A_ROUND)

    shown = {
        row.locator("th").evaluate("cell => cell.firstChild.textContent.trim()"): [
            cells[0],
            float(cells[1]),
        ]
        for row in wall.locator("tbody tr").all()
        if (cells := row.locator("td").all_inner_texts())
    }
    assert shown == standings_by_the_rules()
    games = {each.user.username: each.sittings.count() for each in tournament.entrants.all()}
    assert [games[name] for name in ("ana", "bea", "eva", "leo")] == [3, 3, 1, 2]
    assert audit.run().problems == []
    assert_accessible(wall)
    ana.get_by_role("link", name="Standings").last.tap()
    expect(ana.get_by_text("You finished in place")).to_be_visible()
