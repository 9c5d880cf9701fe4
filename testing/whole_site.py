"""A used site with something of every stored kind, for a release to keep."""

from decimal import Decimal

from campus.models import Platform
from classroom.bank import content, pictures, scaling
from classroom.bank import services as bank
from classroom.bank.tests import examples
from classroom.gradebook.models import Standing
from classroom.gradebook.services import columns, rulings
from classroom.gradebook.typed import Given
from modulopoly import services as editions
from polls.services import planning as polls
from take6.league import services as leagues
from take6.teams import services as teams
from testing.lived_in import LivedIn, legal, send
from testing.tables import play_out
from tournaments import services as tournaments
from tournaments.queries import in_play


def make():
    site = LivedIn()
    by, players = {"course": site.course, "teacher": site.teacher}, site.students[:3]
    for number, name in enumerate(("Lunes", "Martes")):
        site.course.sections.create(name=name).places.set(
            site.course.places.order_by("pk")[number::2]
        )
    site.closed_quiz(turns=4)
    site.play_turns(site.begin_quiz(), 2)
    site.dress(players)
    site.practise(players[0])
    editions.copy(**by, source="es", name="Nuestra", with_questions=True)
    _polls(by, players)
    exam, place = columns.add(**by, title="Examen"), site.course.places.earliest("pk")
    rulings.rule(
        column=exam,
        teacher=site.teacher,
        place=place,
        given=Given(Standing.MARK, Decimal(7)),
        reason="Oral",
    )
    platform = Platform.objects.create(
        name="Campus", issuer="https://campus.invalid", is_active=False, makes_teachers=False
    )
    platform.connections.create(course=site.course, title="Ciencias", language="es")
    players[0].identities.create(issuer=platform.issuer, subject="1")
    _contests(by, site.students[3:9])
    site.table("take6", players, 1000, single_round=True)
    for game, moves in (("take6", 8), ("blackjack", 17), ("roulette", 9), ("modulopoly", 60)):
        site.table(game, players, moves)
    return site


def _polls(by, students):
    """One that is over, and one with a question open."""
    picture = scaling.scaled(examples.picture_file())
    pictures.keep(course=by["course"], pictures=[picture])
    choices = examples.choices("*A map", "A cat")
    shown = content.Content(
        content.Kind.CHOICE, "This?", pictures.figure_of(picture, "Map"), "", choices
    )
    drafts = [bank.Draft(each) for each in (shown, *examples.EIGHT.values())]
    plan = polls.Plan(questions=[each.pk for each in bank.add(**by, drafts=drafts)])
    for ending in (("reveal", "end"), ()):
        poll = polls.start_poll(**by, plan=plan)
        for step in ("tick_everyone", "ask"):
            polls.send(poll, by["teacher"], step)
        for student in students:
            send(poll.table_id, student, legal(poll.table_id, student)[0])
        for step in ending:
            polls.send(poll, by["teacher"], step)


def _contests(by, students):
    """A tournament that is over and one in its second round, and a league in its second deal."""
    for rounds in (1, 3):
        plan = tournaments.Plan(game="take6", rounds=rounds, table_size=3)
        tournament = tournaments.open_tournament(**by, plan=plan)
        for student in students:
            tournaments.enter(tournament=tournament, user=student)
        tournaments.start(tournament=tournament)
        for table_id in set(in_play(tournament).values_list("table", flat=True)):
            play_out(table_id)
    teams.set_sizes(**by, smallest=1, largest=5)
    teams.found(course=by["course"], user=students[0], name="Los Bits")
    leagues.play(league=(league := leagues.open_league(**by, plan=leagues.Plan())))
    play_out(league.deals.get().table_id)
