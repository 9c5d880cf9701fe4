"""A table with no person playing, and a rematch that goes on without somebody."""

import pytest

from accounts.services import update_profile
from live import hub
from refusals import Refused
from tables import audit, chat, frames, queries, services, snapshots
from tables.snapshots import Viewer
from testing.lived_in import send
from testing.tables import bots_move, play_out, wait


def started(host, *others, bots=0):
    table = services.open_table(game="take6", host=host, options={"single_round": True})
    for other in others:
        services.join(table, other)
    for action in [*[{"type": "add_bot", "bot": "greedy"}] * bots, {"type": "start"}]:
        send(table.pk, host, action)
    return table


def seen(table, user):
    return frames.as_dict(snapshots.load(table.pk), Viewer(user.pk))


@pytest.mark.parametrize("how", ["join", "move"])
def test_after_two_missed_picks_the_bots_wait_and_the_clock_stands(ana, monkeypatch, how):
    table = started(ana, bots=2)
    while not seen(table, ana)["paused"]:
        bots_move(table.pk) or wait(monkeypatch, table.pk, 40)
    before = snapshots.load(table.pk)

    later = wait(monkeypatch, table.pk, 25 * 60)
    assert (later.state, later.deadline, bots_move(table.pk)) == (before.state, None, False)

    send(table.pk, ana, seen(table, ana)["legal"][-1 if how == "join" else 0])
    left = snapshots.load(table.pk).deadline.at - before.table.paused_at - 25 * 60_000
    assert 30_000 <= left <= 36_000
    assert play_out(table.pk).seats[0].place
    assert audit.run().problems == []


def test_the_last_to_leave_finds_the_game_at_home_for_half_an_hour(ana, bea, client, monkeypatch):
    table = started(ana, bots=1)
    send(table.pk, ana, {"type": "leave"})
    client.force_login(ana)

    assert f"/tables/{table.pk}/" in client.get("/").text
    assert not queries.rooms_for(bea).exists()
    assert wait(monkeypatch, table.pk, 29 * 60).in_play
    assert wait(monkeypatch, table.pk, 60).table.closed
    assert f"/tables/{table.pk}/" not in client.get("/").text


def test_a_winner_is_told_the_prize(ana, bea):
    ended = play_out(started(ana, bea).pk)

    assert sorted((seat.place, seat.prize) for seat in ended.seats) == [(1, 20), (2, 0)]


def test_a_rematch_says_who_is_expected_and_when_it_has_started(
    ana, bea, make_user, django_capture_on_commit_callbacks
):
    eva = make_user("eva")
    first = started(ana, bea, eva)
    play_out(first.pk)

    with django_capture_on_commit_callbacks(execute=True):
        again = services.rematch(table=first, user=ana)
        services.join(again, bea)
    expecting = {"has_started": False, "expected": ["eva"]}
    assert [seen(each, ana)["rematch_state"] for each in (first, again)] == [expecting] * 2

    with django_capture_on_commit_callbacks(execute=True):
        send(again.pk, ana, {"type": "start"})
    assert seen(first, eva)["rematch_state"]["has_started"]
    with pytest.raises(Refused, match="already_started"):
        services.rematch(table=first, user=eva)
    assert services.rematch(table=first, user=bea) == again


def test_half_a_credit_is_refused_in_plain_words(ana):
    table = services.open_table(game="blackjack", host=ana)

    with pytest.raises(Refused) as refusal:
        send(table.pk, ana, {"type": "bet", "amount": 10.5})

    assert refusal.value.message == "Use a whole number."


def test_a_closed_pot_shows_no_pot(ana):
    table = services.open_table(game="roulette", host=ana, options={"variant": "pot"})
    send(table.pk, ana, {"type": "bet", "amount": 10, "on": "red"})
    assert seen(table, ana)["view"]["pot"] == 10

    services.close(table.pk)

    assert seen(table, ana)["view"]["pot"] == 0


def test_open_chats_are_told_of_a_new_name(ana, monkeypatch, django_capture_on_commit_callbacks):
    table, nudged = started(ana, bots=1), []
    chat.say(table=table, author=ana, text="Hello")
    monkeypatch.setattr(hub, "nudge", nudged.append)

    with django_capture_on_commit_callbacks(execute=True):
        update_profile(ana, display_name="Anita")

    assert f"chat.{table.pk}" in nudged


def test_a_player_whose_own_move_ends_the_game_is_not_away(ana, bea):
    table = started(ana, bea)
    while len((now := snapshots.load(table.pk)).state.hands[0]) > 1 or now.state.phase != "picking":
        user = (ana, bea)[now.awaited()[0].number]
        send(table.pk, user, seen(table, user)["legal"][0])
    table.seats.update(covered=True, misses=2)
    services.refresh(table.pk)

    while snapshots.load(table.pk).in_play:
        for user in (ana, bea):
            for move in [each for each in seen(table, user)["legal"] if "turn" in each][:1]:
                send(table.pk, user, move)

    ended = sorted(snapshots.load(table.pk).seats, key=lambda seat: seat.place)
    assert [(seat.won, seat.prize) for seat in ended] == [(True, 20), (False, 0)]
