from copy import copy

from accounts.models import User
from live import statements
from tables.models import Receipt


def test_a_prepared_query_is_written_once_and_answers_for_any_ids(make_user):
    ana, bea, gone = make_user("ana"), make_user("bea"), make_user("gone", is_active=False)
    written = []

    @statements.prepared
    def active(ids):
        written.append(len(ids))
        return User.objects.filter(pk__in=ids, is_active=True).order_by("username")

    assert [active(user.pk) for user in (ana, bea, gone)] == [[ana], [bea], []]
    assert active(bea.pk, ana.pk) == [ana, bea]
    assert active() == []
    assert written == [1, 2]
    assert active(ana.pk)[0].date_joined == ana.date_joined


def test_a_prepared_query_takes_names_as_text(make_user):
    ana, _ = make_user("o'ana %s"), make_user("bea")
    named = statements.prepared(lambda names: User.objects.filter(username__in=names))

    assert (named("o'ana %s"), named("nobody")) == ([ana], [])


def test_more_rows_than_one_statement_holds_are_stored_and_found(db):
    rows = [(f"key {n}", f"it's {n} %s", n) for n in range(statements.MOST_VALUES * 2 + 1)]

    statements.insert(Receipt, ("key", "refusal", "at"), rows)

    found = statements.look_up(Receipt, "refusal", [key for key, _, _ in rows] + ["absent"])
    assert found == {key: refusal for key, refusal, _ in rows}


def test_an_update_writes_only_what_changed(make_user):
    ana, bea = make_user("ana"), make_user("bea")
    before = copy(ana)
    User.objects.update(email="kept@example.org")
    ana.look, ana.is_active = {"hat": "red"}, False

    statements.update(ana, before)

    stored = User.objects.order_by("pk").values_list("look", "is_active", "email")
    assert list(stored) == [
        ({"hat": "red"}, False, "kept@example.org"),
        (bea.look, True, "kept@example.org"),
    ]
