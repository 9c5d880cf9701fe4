from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import tokens
from accounts.moderation.models import Act, Report, Sanction
from refusals import Forbidden, Refused
from staff import reporting
from tables import chat, queries, services


@pytest.fixture
def report(ana, insult):
    target = reporting.target_for(ana, message=insult.pk)
    return reporting.report(reporter=ana, target=target, about="message", comment="")


def test_hiding_a_message_closes_its_report_and_can_be_undone(report, table, ana, moderator, do):
    do(moderator, report, "uphold", kind="hide")
    assert chat.latest(table, ana) == []
    assert Report.objects.get().closed_at

    do(moderator, Sanction.objects.get(), "undo", reason="A joke between friends")

    assert len(chat.latest(table, ana)) == 1
    assert list(Act.objects.order_by("pk").values_list("actor", "action", "reason")) == [
        (moderator.pk, "moderation.hide", "Insults"),
        (moderator.pk, "moderation.close_report", "Insults"),
        (moderator.pk, "moderation.undo", "A joke between friends"),
    ]


def test_two_moderators_who_uphold_one_report_sanction_once(report, moderator, head, do):
    do(moderator, report, "uphold", kind="warn")
    do(head, report, "uphold", kind="ban")

    assert Sanction.objects.get().kind == "warn"


def test_a_sanction_needs_a_reason(troll, moderator, do):
    assert do(moderator, troll, "sanction", kind="ban", reason=" ").status_code == 400
    assert not Sanction.objects.exists()


def test_a_warning_shows_until_it_is_read(troll, moderator, do, browser_of):
    do(moderator, troll, "sanction", kind="warn", reason="Mind your words")
    his = browser_of(troll)
    assert "Mind your words" in his.get("/").text

    his.post("/account/moderation/read/")

    assert "Mind your words" not in his.get("/").text
    assert "Mind your words" in his.get("/account/moderation/").text


def test_a_replaced_name_stays_until_every_renaming_is_undone(troll, moderator, do, browser_of):
    browser_of(troll).post("/account/", {"display_name": "Rude"})
    do(moderator, troll, "sanction", kind="rename")
    do(moderator, troll, "sanction", kind="rename")
    first, second = Sanction.objects.order_by("pk")

    browser_of(troll).post("/account/", {"display_name": "Ruder"})
    do(moderator, first, "undo")
    troll.refresh_from_db()
    assert troll.name == f"#{troll.pk}"

    do(moderator, second, "undo")
    troll.refresh_from_db()
    assert troll.name == "Rude"


def test_the_muted_play_on_in_silence_until_the_time_is_up(table, troll, moderator, do):
    do(moderator, troll, "sanction", kind="mute", lasting=1)

    with pytest.raises(Forbidden, match="muted"):
        chat.say(table=table, author=troll, text="Hello")
    assert table in queries.tables_of(troll)

    Sanction.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert chat.say(table=table, author=troll, text="Sorry")


def test_the_removed_stay_out_of_that_table_alone(table, troll, moderator, do):
    do(moderator, troll, "sanction", kind="remove", table=table.pk)

    assert not queries.tables_of(troll)
    with pytest.raises(Refused, match="removed"):
        services.join(table, troll)
    assert services.open_table(game="take6", host=troll)

    do(moderator, Sanction.objects.get(), "undo")
    services.join(table, troll)
    assert table in queries.tables_of(troll)


@pytest.mark.parametrize(("kind", "code"), [("suspend", "suspended"), ("ban", "banned")])
def test_a_ban_or_suspension_stops_a_token_playing_but_not_signing_in(
    table, troll, moderator, do, client, kind, code
):
    token = {"Authorization": f"Token {tokens.issue(troll)[1]}"}

    def open_a_table():
        return client.post("/api/v1/tables/", {"game": "take6"}, "application/json", headers=token)

    do(moderator, troll, "sanction", kind=kind, lasting=24)

    assert not queries.tables_of(troll)
    assert open_a_table().json()["code"] == code
    assert client.get("/api/v1/me/", headers=token).status_code == 200

    do(moderator, Sanction.objects.get(), "undo")
    assert open_a_table().status_code == 201


def test_a_suspension_has_an_end(troll, moderator, do):
    assert do(moderator, troll, "sanction", kind="suspend", lasting="").status_code == 400


def test_a_moderator_has_no_say_over_staff_or_themself(moderator, head, do):
    assert do(moderator, head, "sanction", kind="ban").status_code == 403
    do(head, moderator, "sanction", kind="mute", lasting="")

    assert do(moderator, Sanction.objects.get(), "undo").status_code == 403
