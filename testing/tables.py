"""Plays the engine's tables in the test's own process."""

from accounts.courses.services import courses
from accounts.models import Role, User
from live import clock
from tables import engine, snapshots
from tables.rules import Action


def a_course(make_user, *names):
    """With its teacher, and its students' accounts."""
    teacher = make_user("teacher", role=Role.TEACHER)
    course = courses.create(teacher=teacher, name="Programming")
    students = [make_user(name.split()[0].lower()) for name in names]
    for name, student in zip(names, students, strict=True):
        course.places.create(name=name, user=student)
    return course, teacher, students


def bots_move(table_id):
    """As a server would have them. False if none is awaited."""
    snapshot = snapshots.load(table_id)
    game, moves = snapshot.game, []
    for seat in (each for each in snapshot.awaited() if each.played_by_bot):
        legal = game.legal(snapshot, seat.number)
        bot = game.bots[seat.bot or next(iter(game.bots))]
        view = game.rules.view(snapshot.state, seat.number)
        action = bot(view, legal, f"{snapshot.table.version}/{seat.number}")
        turn = game.rules.turn(snapshot.state, action)
        moves.append(engine.BotMove(seat.number, turn, action, legal[0]))
    engine.run(table_id, moves)
    return bool(moves)


def play_out(table_id, choose=lambda seat, view, legal: legal[0]):
    """Until it ends or waits. `choose` moves for people."""
    while (snapshot := snapshots.load(table_id)).is_running:
        if bots_move(table_id):
            continue
        seat, game = snapshot.awaited()[0], snapshot.game
        view = game.rules.view(snapshot.state, seat.number)
        action: Action = choose(seat, view, game.legal(snapshot, seat.number))
        request = engine.Request(
            User.objects.get(pk=seat.user), f"{table_id}/{snapshot.table.version}", action, None, 0
        )
        assert engine.run(table_id, [request])[1] == [None]
    return snapshot


def wait(monkeypatch, table_id, seconds):
    later = clock.now() + round(seconds * 1000)
    monkeypatch.setattr(clock, "now", lambda: later)
    return engine.run(table_id, [engine.Wake()])[0]
