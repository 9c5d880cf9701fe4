import pytest
from django.db import connection

from accounts.ledger.queries import balance
from refusals import Refused
from tables import audit, engine


@pytest.mark.skipif(connection.vendor != "sqlite", reason="caps the size of SQLite's file")
def test_a_full_disk_refuses_the_move_and_corrupts_nothing(transactional_db, open_table, ana, bea):
    table = open_table(ana, bea, rounds=1000, stake=1)
    moves = [
        (user, {"id": f"move {n}", "type": "pick", "number": 1})
        for n in range(100)
        for user in (ana, bea)
    ]
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the pages in use.

    def play_on():
        while moves:
            engine.act(table.pk, *moves[0])
            moves.pop(0)

    with pytest.raises(Refused, match="not_saved"):
        play_on()
    taken = 200 - len(moves)
    assert (table.now.state.round - 1, len(table.now.state.picks)) == divmod(taken, 2)
    assert balance(ana) + balance(bea) == 200 - taken % 2

    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        cursor.execute("PRAGMA max_page_count = 4294967294")
    engine.act(table.pk, *moves[0])
    assert (table.now.state.round - 1, len(table.now.state.picks)) == divmod(taken + 1, 2)
    assert audit.run().problems == []
