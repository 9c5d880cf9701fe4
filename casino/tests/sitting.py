"""Plays at real tables, through the engine."""

import secrets

import pytest

from refusals import Refused
from tables import engine, frames, services, snapshots


def sit(game, host, *others, **options):
    table = services.open_table(game=game, host=host, options=options)
    for user in others:
        services.join(table, user)
    return table


def act(table, user, kind, **fields):
    engine.act(table.pk, user, {"id": secrets.token_hex(6), "type": kind, **fields})


def refused(table, user, kind, **fields):
    with pytest.raises(Refused) as refusal:
        act(table, user, kind, **fields)
    return refusal.value.code


def seen_by(table, user):
    return frames.as_dict(snapshots.load(table.pk), snapshots.Viewer(user.pk))


def legal_types(table, user):
    return [action["type"] for action in seen_by(table, user)["legal"]]


def play_blackjack(table, user, amount=10):
    act(table, user, "bet", amount=amount)
    if "stand" in legal_types(table, user):
        act(table, user, "stand")
