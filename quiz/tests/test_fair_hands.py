"""A hand's time starts when its own phone was sent the words."""

import json

from quiz.tests.hall import EVA, FRAN, GIL, HUGO
from tables.models import Move
from testing.sockets import TableSocket


def hand_offered(table):
    return next((each for each in table["legal"] if each["type"] == "raise_hand"), None)


def test_only_the_broadcast_of_the_words_starts_a_phones_time(site, room):
    table_id = room.quiz.table_id
    room.begin().write().do("finish_card").send({"type": "tick", "seat": GIL, "present": False})
    console = TableSocket(site, table_id, room.teacher)
    phones = {seat: TableSocket(site, table_id, room.user(seat)) for seat in (EVA, FRAN, GIL)}

    console.act(next(each for each in console.table["legal"] if each["type"] == "read"))
    assert console.act({"type": "tick", "seat": GIL, "present": True})["ok"]
    phones[HUGO] = TableSocket(site, table_id, room.user(HUGO))
    hands = {seat: hand_offered(phone.until(hand_offered)) for seat, phone in phones.items()}
    for seat, phone in phones.items():
        assert phone.act(hands[seat])["ok"]

    logged = Move.objects.filter(table=table_id, action__contains="raise_hand")
    contexts = {each["seat"]: each for each in (json.loads(move.context) for move in logged)}
    for seat in (EVA, FRAN):
        assert room.state.play.call.opened < contexts[seat]["shown"] < contexts[seat]["sent"]
    assert "shown" not in contexts[GIL], "ticked after the words"
    assert "shown" not in contexts[HUGO], "connected after the words"
