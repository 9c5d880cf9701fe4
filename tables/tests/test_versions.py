from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from refusals import Refused
from tables import audit, timekeeper
from tables.game import games
from tables.models import FORMAT, Table
from tables.rules import Step
from testing.highest import rules
from testing.highest.game import Highest


def doubled(state, action, context):
    after = rules.apply(state, action, context).state
    scores = tuple(2 * new - old for old, new in zip(state.scores, after.scores, strict=True))
    return Step(replace(after, scores=scores))


class WithDoublePoints(Highest):
    rules = SimpleNamespace(**{**vars(rules), "apply": doubled})
    rules_version = 2
    earlier = {1: Highest}


def test_a_table_plays_on_and_replays_by_the_rules_it_began_with(open_table, ana, bea, monkeypatch):
    old = open_table(ana, bea)
    monkeypatch.setitem(games, "highest", WithDoublePoints())
    new = open_table(ana, bea)

    for table in (old, new):
        table.act(ana, "pick", number=5)
        table.act(bea, "pick", number=1)

    assert (old.now.state.scores, new.now.state.scores) == ((1, 0), (2, 0))
    assert audit.run().problems == []


@pytest.mark.parametrize("unknown", [{"rules_version": 2}, {"format": FORMAT + 1}])
def test_a_table_of_another_release_is_refused_and_left_alone(
    open_table, ana, bea, client, unknown
):
    table = open_table(ana, bea)
    Table.objects.update(**unknown, wake_at=1)
    client.force_login(ana)

    with pytest.raises(Refused, match="unknown_version"):
        table.act(ana, "pick", number=5)
    answer = client.get(f"/api/v1/tables/{table.pk}/")
    assert (answer.status_code, answer.json()["code"]) == (409, "unknown_version")
    page = client.get(f"/tables/{table.pk}/", follow=True)
    assert "needs another version of Recreo" in page.content.decode()
    assert timekeeper._overdue() == []
    [problem] = audit.run().problems
    assert "not installed" in problem
