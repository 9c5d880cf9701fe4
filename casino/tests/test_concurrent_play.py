"""Programs play at a real server over sockets. RECREO_CASINO_ROUNDS sets how long."""

import os
import random
import secrets
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.db.models import Sum

from accounts.ledger.models import Account
from accounts.ledger.queries import balance
from casino.models import Round, Standing
from casino.tests.sitting import sit
from tables import audit, services
from testing.sockets import TableSocket

ROUNDS = int(os.environ.get("RECREO_CASINO_ROUNDS", "30"))
LONGEST_SECONDS = 120 + ROUNDS
CREDITS = 20_000
BAD_AMOUNTS = [0, -10, 1.5, "10", True, 1e30, 999_990]
KINDS = [
    ("blackjack", "exact"),
    ("roulette", "odds"),
    ("blackjack", "classic"),
    ("roulette", "pot"),
]


def play(site, table, user, stop):
    """Gives a count of the mischief done."""
    chance, done = random.Random(f"{table.game}{user.username}"), Counter()
    while not stop.is_set():
        with TableSocket(site, table.pk, user) as socket:
            while not stop.is_set() and chance.random() > 0.04:
                take_a_step(socket, chance, done)
            if socket.table["legal"]:
                socket.send({**socket.table["legal"][0], "id": secrets.token_hex(6)})
            socket.wire.close_socket()
            done["dropped connections"] += 1
    connection.close()
    return done


def take_a_step(socket, chance, done):
    try:
        while True:
            socket.receive(0 if socket.table["legal"] else 1)
    except TimeoutError:
        if not (legal := socket.table["legal"]):
            return
    action = {**chance.choice([legal[0], chance.choice(legal)]), "id": secrets.token_hex(6)}
    if action["type"] == "bet" and chance.random() < 0.3:
        assert not socket.act({**action, "amount": chance.choice(BAD_AMOUNTS)})["ok"]
        done["bad bets"] += 1
    elif chance.random() < 0.02 and len(socket.table["seats"]) == 3:
        socket.act({"type": "leave"})
        socket.act({"type": "join"})
        done["leaves"] += 1
    else:
        reply = socket.act(action)
        if chance.random() < 0.2:
            again = socket.act(action)
            assert (again["ok"], again.get("code")) == (reply["ok"], reply.get("code"))
            done["repeated ids"] += 1


@pytest.mark.timeout(LONGEST_SECONDS + 300)
def test_no_credit_strays_under_bad_bets_repeated_ids_and_dropped_connections(site, make_user):
    seated = []
    for group in range(1 + min(ROUNDS // 250, 3)):
        players = [make_user(f"player{group}{n}", credits=CREDITS) for n in range(3)]
        seated += [(sit(game, *players, variant=variant), players) for game, variant in KINDS]
    stop, give_up = threading.Event(), time.monotonic() + LONGEST_SECONDS

    with ThreadPoolExecutor(3 * len(seated)) as pool:
        playing = [
            pool.submit(play, site, table, user, stop)
            for table, players in seated
            for user in players
        ]
        while time.monotonic() < give_up and not any(each.done() for each in playing):
            if Round.objects.count() >= ROUNDS and Round.objects.filter(game="roulette").exists():
                break
            time.sleep(0.5)
        stop.set()
    done = sum((each.result() for each in playing), Counter())
    for table, _ in seated:
        services.close(table.pk)

    print(Counter(Round.objects.values_list("game", flat=True)), done)
    assert Round.objects.count() >= ROUNDS
    assert min(done["bad bets"], done["repeated ids"], done["dropped connections"]) > 0
    assert audit.run().problems == []
    assert not Account.objects.filter(name__startswith="table:").exclude(balance=0)
    for user in {user for _, players in seated for user in players}:
        net = Standing.objects.filter(user=user).aggregate(net=Sum("net"))["net"]
        assert balance(user) == CREDITS + net


def test_of_two_tabs_that_bet_the_whole_balance_one_succeeds(site, ana):
    tables = [sit("roulette", ana), sit("roulette", ana)]
    tabs = [TableSocket(site, table.pk, ana) for table in tables]

    for tab in tabs:
        tab.send({"id": "all in", "type": "bet", "amount": 1000, "on": "red"})

    assert sorted(tab.next_of("reply")["ok"] for tab in tabs) == [False, True]
    assert balance(ana) == 0
    for tab in tabs:
        tab.wire.close()


def test_a_round_is_paid_once_when_the_server_is_killed_before_its_payout(site, ana):
    table = sit("roulette", ana)
    with TableSocket(site, table.pk, ana) as socket:
        for spot in ("red", "black"):
            socket.act({"type": "bet", "amount": 180, "on": spot})
        socket.act({"type": "bet", "amount": 10, "on": 0})
        socket.act({"type": "done"})
        site.kill()
    assert balance(ana) == 630

    with TableSocket(site.start(), table.pk, ana) as socket:
        socket.until(lambda seen: seen["view"]["round"] == 2)

    assert balance(ana) == 630 + 360
    assert audit.run().problems == []
